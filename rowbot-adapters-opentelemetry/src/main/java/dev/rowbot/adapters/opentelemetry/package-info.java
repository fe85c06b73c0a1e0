/** Traces that follow OpenTelemetry's conventions for generative AI. */
@NullMarked
package dev.rowbot.adapters.opentelemetry;

import org.jspecify.annotations.NullMarked;
