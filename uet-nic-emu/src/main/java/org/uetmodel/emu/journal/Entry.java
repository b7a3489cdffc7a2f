package org.uetmodel.emu.journal;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.uetmodel.emu.io.Json;

/**
 * One record of the journal. Stored in format 1 as a kind byte, the time, the number, the wire length, the arrival, the
 * count of bytes, a byte that counts the texts, each text after its length, and the bytes. Numbers are big-endian and texts UTF-8.
 *
 * @param nanos since 1970: the frame's own time, or else the wall clock's
 * @param number of the frame; for LOST, how many records are missing; for START, the format
 */
public record Entry(
        Kind kind, long nanos, long number, int wireLength, int arrival, List<String> texts, ByteBuffer bytes) {
    static final int FORMAT = 1;

    /** Each has a code that is stored, and the names of its texts. */
    public enum Kind {
        START('S', "command", "transport"),
        CONTROL('C', "device", "caller", "call", "subject", "result"),
        VERDICT('V', "device", "verdict", "reason", "rc", "job"),
        FRAME('F'),
        EVENT('E', "yaml"),
        LOST('L');

        private final byte code;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> textNames;

        Kind(char code, String... textNames) {
            this.code = (byte) code;
            this.textNames = List.of(textNames);
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String text(String name) {
        int index = kind.textNames.indexOf(name);
        return index < 0 ? "" : texts.get(index);
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = Json.object(
                "time",
                Instant.EPOCH.plusNanos(nanos),
                "kind",
                kind.label(),
                switch (kind) {
                    case START -> "format";
                    case LOST -> "records";
                    default -> "frame";
                },
                number == 0 ? null : number,
                "length",
                kind == Kind.FRAME || kind == Kind.VERDICT ? wireLength : null);
        kind.textNames.stream().filter(name -> !text(name).isEmpty()).forEach(name -> json.put(name, text(name)));
        return json;
    }

    /** The part of a record that many frames can share. */
    static byte[] encodeTexts(String... texts) {
        ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
        buffer.putByte(0, (byte) texts.length);
        int at = 1;
        for (String text : texts) {
            at += buffer.putStringUtf8(at, text, BIG_ENDIAN);
        }
        return Arrays.copyOf(buffer.byteArray(), at);
    }

    static int length(byte[] texts, int byteCount) {
        return 29 + texts.length + byteCount;
    }

    /** Writes all but the bytes, and returns the offset for those. */
    static int encode(
            MutableDirectBuffer out,
            int at,
            Kind kind,
            long nanos,
            long number,
            int wireLength,
            int arrival,
            byte[] texts,
            int byteCount) {
        out.putByte(at, kind.code);
        out.putLong(at + 1, nanos, BIG_ENDIAN);
        out.putLong(at + 9, number, BIG_ENDIAN);
        out.putInt(at + 17, wireLength, BIG_ENDIAN);
        out.putInt(at + 21, arrival, BIG_ENDIAN);
        out.putInt(at + 25, byteCount, BIG_ENDIAN);
        out.putBytes(at + 29, texts);
        return at + length(texts, 0);
    }

    static Entry decode(ByteBuffer in) {
        byte code = in.get();
        Kind kind = Stream.of(Kind.values())
                .filter(known -> known.code == code)
                .findAny()
                .orElseThrow(IllegalArgumentException::new);
        long nanos = in.getLong();
        long number = in.getLong();
        int wireLength = in.getInt();
        int arrival = in.getInt();
        int byteCount = in.getInt();
        List<String> texts = new ArrayList<>();
        for (int count = in.get(); count > 0; count--) {
            texts.add(UTF_8.decode(take(in, in.getInt())).toString());
        }
        return new Entry(kind, nanos, number, wireLength, arrival, texts, take(in, byteCount));
    }

    private static ByteBuffer take(ByteBuffer in, int length) {
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }
}
