package org.tidewatch.scorer.custom;

import java.io.Serializable;

/**
 * The encoder whose embeddings a signal's weights fit.
 *
 * @param name where to find it: {@code bundled}, a folder, or a Hub id with its commit
 * @param checksum of its files, and so the same at any precision and on any device
 */
public record EncoderId(String name, String checksum) implements Serializable {}
