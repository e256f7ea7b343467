package org.totalsort.model;

/** How the values of a key compare. */
public enum Comparison {
    /** Unsigned bytes. */
    TEXT,
    /** GNU sort's {@code -n}: a leading decimal number, exact at any length; anything else is zero. */
    NUMERIC,
    /** GNU sort's {@code -g}: a leading floating-point number, at 80-bit precision. */
    GENERAL_NUMERIC,
    /** GNU sort's {@code -h}: sizes such as {@code 2K} and {@code 1G}, by suffix and then by value. */
    HUMAN_NUMERIC,
    /** GNU sort's {@code -M}: anything else, then {@code JAN} to {@code DEC}. */
    MONTH,
    /** GNU sort's {@code -V}: version numbers within text. */
    VERSION,
    /** An exact number as tables hold them. Any other value is an error. */
    NUMBER,
    /** A date or a time stamp, as an instant. Any other value is an error. */
    DATE,
    /** Text whose runs of digits compare as numbers, so that {@code chr2} precedes {@code chr10}. */
    NATURAL,
    /** The place in a {@linkplain Key#inOrderOf list}. Any other value is an error. */
    LIST,
    /** The alleles of a VCF record, one by one and apart from letter case. A dot is none. */
    ALLELES,
    /** {@link #NUMBER} if a column's first values are all numbers, else {@link #DATE} likewise, else {@link #TEXT}. */
    INFERRED
}
