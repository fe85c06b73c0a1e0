/** The text of PDF, DOCX, HTML and plain files. */
@NullMarked
package dev.rowbot.adapters.documents;

import org.jspecify.annotations.NullMarked;
