package dev.rowbot.domain.model;

/**
 * What a provider needs sent back unchanged with a reply, such as signed reasoning.
 *
 * @param origin the wire format and model that made it; any other leaves it out
 */
public record ProviderData(String origin, String json) {}
