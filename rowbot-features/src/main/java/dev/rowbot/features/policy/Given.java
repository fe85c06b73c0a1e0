package dev.rowbot.features.policy;

import java.util.List;

/**
 * An option as it was given.
 *
 * @param name its first spelling in the table, or as written if the table lacks it
 * @param risky whether it changes what the program does so much that an allow rule has to name it
 * @param position how many subcommands and operands came before it
 */
record Given(String name, List<Value> values, boolean known, boolean risky, int position) {}
