package org.uetmodel.security;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;

/** 256 secret bits. They go in once, and no method gives them back. */
public final class KeyMaterial implements AutoCloseable {
    public static final int LENGTH = 32;

    /** Tells equal material apart from different, without revealing it: half of a SHA-256 hash. */
    public record Id(long high, long low) {}

    private final byte[] bytes;
    private final Id id;
    private boolean wiped;

    private KeyMaterial(byte[] bytes, Id id) {
        this.bytes = bytes.clone();
        this.id = id;
    }

    /** Copies the bytes. */
    public static KeyMaterial of(byte[] bytes) {
        if (bytes.length != LENGTH) {
            throw new IllegalArgumentException("a key has " + LENGTH + " bytes");
        }
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update("uet key material id".getBytes(US_ASCII));
            ByteBuffer hash = ByteBuffer.wrap(digest.digest(bytes));
            return new KeyMaterial(bytes, new Id(hash.getLong(), hash.getLong()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public Id id() {
        return id;
    }

    /** Wipes this copy. Keys that were made from it have their own. */
    @Override
    public synchronized void close() {
        Arrays.fill(bytes, (byte) 0);
        wiped = true;
    }

    @Override
    public String toString() {
        return "KeyMaterial[hidden]";
    }

    synchronized KeyMaterial copy() {
        if (wiped) {
            throw new IllegalArgumentException("the key material was wiped");
        }
        return new KeyMaterial(bytes, id);
    }

    byte[] bytes() {
        return bytes;
    }
}
