package dev.rowbot.engine.job;

import dev.rowbot.domain.secret.SecretMask;

/** The root conversation that a job belongs to, the agent in it that starts the job, and the secrets to mask in its output. */
public record JobOrigin(String root, String agent, SecretMask mask) {}
