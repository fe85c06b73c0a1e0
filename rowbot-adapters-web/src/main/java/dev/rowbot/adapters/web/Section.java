package dev.rowbot.adapters.web;

import java.util.List;

/** A list on the Settings view. {@code note} says where to change it. */
public record Section(String title, String note, List<Row> rows) {}
