package org.uetmodel.security;

import org.agrona.DirectBuffer;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.TssHeader;

/** Authenticates and decrypts packets. It leaves the frame as it is. One thread uses it. */
public final class Opener {
    /** The result of {@link #open} for a packet that is not authentic. */
    public static final int FAILED = -1;

    private final PacketCipher cipher = new PacketCipher();

    /** Opens a packet that lies wholly in the frame, and returns the length of its {@link #plaintext}, or FAILED. */
    public int open(KeyState key, DirectBuffer frame, Envelope envelope, TssHeader tss) {
        return open(key, frame, envelope, tss, false);
    }

    /** The same for a packet that this NIC sent, whose key in server mode follows from its other address. */
    public int openSent(KeyState key, DirectBuffer frame, Envelope envelope, TssHeader tss) {
        return open(key, frame, envelope, tss, true);
    }

    private int open(KeyState key, DirectBuffer frame, Envelope envelope, TssHeader tss, boolean sent) {
        Association association = key.association(tss.getInt(TssHeader.AN));
        if (association == null || association.isWiped() || envelope.ipEnd() - tss.end() < TssHeader.ICV_LENGTH) {
            return FAILED;
        }
        return cipher.run(
                key.settings(),
                association,
                frame,
                envelope,
                tss,
                sent ? PacketCipher.Use.OPEN_SENT : PacketCipher.Use.OPEN);
    }

    /** The PDS header is at offset 0. Valid until the next packet. */
    public DirectBuffer plaintext() {
        return cipher.output();
    }
}
