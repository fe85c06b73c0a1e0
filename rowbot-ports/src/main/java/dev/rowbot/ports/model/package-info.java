/** Language models. */
@NullMarked
package dev.rowbot.ports.model;

import org.jspecify.annotations.NullMarked;
