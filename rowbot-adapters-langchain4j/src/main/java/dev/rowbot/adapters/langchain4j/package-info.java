/** LangChain4j's tools, agents and models behind the gate. */
@NullMarked
package dev.rowbot.adapters.langchain4j;

import org.jspecify.annotations.NullMarked;
