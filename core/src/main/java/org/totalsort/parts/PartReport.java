package org.totalsort.parts;

import org.totalsort.model.Manifest;

/**
 * What was written into one part.
 *
 * @param part its entry in the manifest
 * @param longestRecord at least the size of its longest record
 */
public record PartReport(Manifest.Part part, int longestRecord) {}
