package org.uetmodel.security;

import java.util.Arrays;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.generators.KDFCounterBytesGenerator;
import org.bouncycastle.crypto.macs.CMac;
import org.bouncycastle.crypto.params.KDFCounterParameters;

/** NIST SP 800-108 in counter mode over CMAC-AES, with a one-byte counter first. */
final class Kdf {
    private Kdf() {}

    static byte[] derive(byte[] key, byte[] fixedInput, int length) {
        KDFCounterParameters parameters = new KDFCounterParameters(key, fixedInput, Byte.SIZE);
        KDFCounterBytesGenerator generator = new KDFCounterBytesGenerator(new CMac(AESEngine.newInstance()));
        generator.init(parameters);
        byte[] output = new byte[length];
        generator.generateBytes(output, 0, length);
        Arrays.fill(parameters.getKI(), (byte) 0);
        return output;
    }
}
