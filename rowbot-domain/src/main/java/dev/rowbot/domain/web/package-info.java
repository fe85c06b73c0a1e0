/** Web addresses, and where they lead. */
@NullMarked
package dev.rowbot.domain.web;

import org.jspecify.annotations.NullMarked;
