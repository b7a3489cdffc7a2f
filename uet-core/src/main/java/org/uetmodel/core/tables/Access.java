package org.uetmodel.core.tables;

/** A right that peers have to a region. */
public enum Access {
    READ,
    WRITE
}
