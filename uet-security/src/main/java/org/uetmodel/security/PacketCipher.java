package org.uetmodel.security;

import static java.nio.ByteOrder.BIG_ENDIAN;

import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.TssHeader;

/** AES-256-GCM over one packet: the key, IV and AAD that sealing and opening share. One thread uses it. */
final class PacketCipher {
    enum Use {
        SEAL,
        OPEN,
        OPEN_SENT
    }

    private final KeyContext context = new KeyContext();
    private final UnsafeBuffer iv = new UnsafeBuffer(new byte[PacketKey.IV_LENGTH]);
    private final Cipher cipher;
    private byte[] input = new byte[0];
    private final UnsafeBuffer output = new UnsafeBuffer(new byte[0]);

    PacketCipher() {
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES-GCM", e);
        }
    }

    /** Holds the result of the last {@link #run}, from offset 0. */
    DirectBuffer output() {
        return output;
    }

    /** Encrypts or decrypts what follows the TSS header. Returns the length of the output, or -1 for a wrong ICV. */
    int run(
            KeySettings settings,
            Association association,
            DirectBuffer frame,
            Envelope envelope,
            TssHeader tss,
            Use use) {
        boolean sealing = use == Use.SEAL;
        context.load(settings, envelope, tss, use != Use.OPEN);
        PacketKey key = association.packetKey(context);
        int start = envelope.sourceOffset();
        int aadLength = tss.end() - start;
        int textLength = envelope.ipEnd() - tss.end() - (sealing ? TssHeader.ICV_LENGTH : 0);
        copyIn(frame, envelope, aadLength + textLength);
        try {
            cipher.init(sealing ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, key, iv(key, envelope, tss));
            cipher.updateAAD(input, 0, aadLength);
            int length = cipher.doFinal(input, aadLength, textLength, output.byteArray(), 0);
            association.remember(key, context);
            return length;
        } catch (AEADBadTagException e) {
            if (!context.isDirect() && !key.isCached()) {
                key.destroy();
            }
            return -1;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private void copyIn(DirectBuffer frame, Envelope envelope, int length) {
        if (input.length < length) {
            input = new byte[BitUtil.findNextPositivePowerOfTwo(length)];
            output.wrap(new byte[input.length]);
        }
        frame.getBytes(envelope.sourceOffset(), input, 0, length);
        if (envelope.overUdp()) {
            int afterChecksum = envelope.uetOffset() - envelope.sourceOffset();
            input[afterChecksum - 2] = 0;
            input[afterChecksum - 1] = 0;
        }
    }

    private GCMParameterSpec iv(PacketKey key, Envelope envelope, TssHeader tss) {
        long sourceId = tss.is(TssHeader.SP)
                ? tss.get(TssHeader.SSI)
                : envelope.v6() ? tss.get(TssHeader.SDI) : envelope.sourceLow();
        iv.putInt(0, (int) sourceId, BIG_ENDIAN);
        iv.putLong(4, tss.tsc(), BIG_ENDIAN);
        key.applyIvMask(iv.byteArray());
        return new GCMParameterSpec(8 * TssHeader.ICV_LENGTH, iv.byteArray());
    }
}
