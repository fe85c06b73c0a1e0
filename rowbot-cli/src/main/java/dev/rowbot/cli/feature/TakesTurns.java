package dev.rowbot.cli.feature;

/** Marks a command that takes every feature's {@link TurnOption}s. */
public interface TakesTurns {}
