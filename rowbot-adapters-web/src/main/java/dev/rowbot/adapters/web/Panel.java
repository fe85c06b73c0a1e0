package dev.rowbot.adapters.web;

import dev.rowbot.engine.Conversation;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A list in each conversation's menu, whose rows can be removed.
 *
 * @param name its name in the API
 * @param note says what the rows are
 * @param remove is given a row's id
 */
public record Panel(
        String name,
        String title,
        String note,
        Function<Conversation, List<Row>> rows,
        BiConsumer<Conversation, String> remove) {}
