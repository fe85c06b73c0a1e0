/** The store on a SQL database. */
@NullMarked
package dev.rowbot.adapters.jdbc;

import org.jspecify.annotations.NullMarked;
