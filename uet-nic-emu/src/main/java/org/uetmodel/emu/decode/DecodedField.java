package org.uetmodel.emu.decode;

import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.Output;
import org.uetmodel.wire.CodePoint;

/**
 * A named value of one layer.
 *
 * @param names gives the name of a numeric value, for the tree
 */
record DecodedField(
        String name, Layer layer, Predicate<Dissection> when, Value value, IntFunction<@Nullable CodePoint> names) {
    /** Writes a field's text. */
    sealed interface Value {}

    /** Fits in 63 bits, or is signed. Decimal everywhere, and a number in JSON. */
    record Numeric(ToLongFunction<Dissection> reader) implements Value {}

    /** Addresses, times and values of 64 bits or more, which a JSON number would round. A string in JSON. */
    record Textual(Function<Dissection, String> reader) implements Value {}

    boolean isIn(Dissection frame) {
        return frame.has(layer) && when.test(frame);
    }

    void write(Dissection frame, Output out) {
        if (value instanceof Numeric number) {
            out.decimal(number.reader.applyAsLong(frame));
        } else {
            out.text(((Textual) value).reader.apply(frame));
        }
    }
}
