/** Workflow files in YAML. */
@NullMarked
package dev.rowbot.adapters.files.workflow;

import org.jspecify.annotations.NullMarked;
