package org.uetmodel.security;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import javax.crypto.SecretKey;

/** The AES key and IV mask of one sender in one period. Unlike the JDK's key class, it can be wiped. */
final class PacketKey implements SecretKey {
    static final int IV_LENGTH = 12;

    private static final long serialVersionUID = 1L;

    /** The key, then the IV mask. */
    private final byte[] secret;

    private final long period;
    private final long sourceHigh;
    private final long sourceLow;
    private boolean cached;

    private PacketKey(byte[] secret, KeyContext context) {
        this.secret = secret;
        period = context.period;
        sourceHigh = context.sourceHigh;
        sourceLow = context.sourceLow;
    }

    static PacketKey direct(KeyMaterial material) {
        return new PacketKey(Arrays.copyOf(material.bytes(), KeyMaterial.LENGTH + IV_LENGTH), new KeyContext());
    }

    static PacketKey derive(KeyMaterial material, KeyContext context) {
        return new PacketKey(
                Kdf.derive(material.bytes(), context.fixedInput(), KeyMaterial.LENGTH + IV_LENGTH), context);
    }

    boolean isFor(KeyContext context) {
        return period == context.period && hasSource(context);
    }

    /** The key just before the sender's present one stays, since packets arrive out of order. */
    boolean isOutdatedBy(KeyContext context) {
        return hasSource(context) && Math.abs(context.generation() - KeyContext.generation(period)) > 1;
    }

    /** Returns true the first time. Only the thread that derived the key sees it uncached. */
    boolean markCached() {
        boolean first = !cached;
        if (first) {
            cached = true;
        }
        return first;
    }

    boolean isCached() {
        return cached;
    }

    void applyIvMask(byte[] iv) {
        for (int i = 0; i < IV_LENGTH; i++) {
            iv[i] ^= secret[KeyMaterial.LENGTH + i];
        }
    }

    @Override
    public String getAlgorithm() {
        return "AES";
    }

    @Override
    public String getFormat() {
        return "RAW";
    }

    @Override
    public byte[] getEncoded() {
        return Arrays.copyOf(secret, KeyMaterial.LENGTH);
    }

    @Override
    public void destroy() {
        Arrays.fill(secret, (byte) 0);
    }

    private boolean hasSource(KeyContext context) {
        return sourceHigh == context.sourceHigh && sourceLow == context.sourceLow;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        throw new NotSerializableException("a packet key");
    }
}
