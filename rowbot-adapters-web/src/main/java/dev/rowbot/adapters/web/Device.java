package dev.rowbot.adapters.web;

import java.time.Instant;

/** A browser or a program that has been paired. */
public record Device(String id, String name, Instant paired) {}
