package org.uetmodel.core.tables;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.Opcode;

/** Each kind of operation has resource indices of its own. */
public enum Space {
    SEND,
    TAGGED,
    RMA;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns null for the opcodes that take the first space with an endpoint. */
    public static @Nullable Space of(Opcode opcode) {
        return opcode.isSend() ? SEND : opcode.isRma() ? RMA : opcode.isTagged() ? TAGGED : null;
    }
}
