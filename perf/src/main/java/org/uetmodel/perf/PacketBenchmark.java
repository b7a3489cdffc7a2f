package org.uetmodel.perf;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.uetmodel.security.CounterLease;
import org.uetmodel.security.JobKey;
import org.uetmodel.security.KeyMaterial;
import org.uetmodel.security.KeySettings;
import org.uetmodel.security.KeyState;
import org.uetmodel.security.Opener;
import org.uetmodel.security.Sealer;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.LinkType;
import org.uetmodel.wire.RequestBuilder;
import org.uetmodel.wire.TssHeader;

/** Writing, sealing and opening one packet, beside the provider's bare AES-GCM on the same bytes. */
public class PacketBenchmark extends Timed {
    @Param({"8", "4096"})
    public int payload;

    private final UnsafeBuffer frame = new UnsafeBuffer(new byte[8192]);
    private final UnsafeBuffer sealed = new UnsafeBuffer(new byte[8192]);
    private final FrameWriter writer =
            new FrameWriter(Encapsulation.DEFAULT).addresses(IpAddress.parse("10.0.0.1"), IpAddress.parse("10.0.0.2"));
    private final RequestBuilder request = new RequestBuilder().relative(2, 0, 1);
    private final Envelope envelope = new Envelope(Encapsulation.DEFAULT);
    private final TssHeader tss = new TssHeader();
    private final KeyState key = new JobKey(
                    KeySettings.of(1, KeySettings.Mode.CLUSTER).forTests(), KeyMaterial.of(new byte[32]), null)
            .state();
    private final Sealer sealer = new Sealer(CounterLease.forTestKeys());
    private final Opener opener = new Opener();
    private final SecretKey bareKey = new SecretKeySpec(new byte[32], "AES");
    private final byte[] aad = new byte[28];
    private Cipher bare;
    private byte[] bareCiphertext;

    @Setup
    public void prepare() throws GeneralSecurityException {
        request.payload(new byte[payload]);
        int body = writer.begin(sealed, 0) + TssHeader.length(false);
        int end = request.write(sealed, body);
        envelope.parse(sealed.byteArray(), 0, writer.finish(sealed, end + TssHeader.ICV_LENGTH), LinkType.ETHERNET, 0);
        seal();
        tss.wrap(sealed, envelope.uetOffset());
        if (open() != end - body) {
            throw new IllegalStateException("the packet does not open");
        }
        bare = Cipher.getInstance("AES/GCM/NoPadding");
        bare.init(Cipher.ENCRYPT_MODE, bareKey, new GCMParameterSpec(128, aad, 0, 12));
        bare.updateAAD(aad);
        bareCiphertext = bare.doFinal(new byte[end - body]);
    }

    @Benchmark
    public int encode() {
        return writer.finishWithCrc(frame, request.write(frame, writer.begin(frame, 0)));
    }

    @Benchmark
    public void seal() {
        sealer.seal(key, sealed, envelope, Sealer.OWN_SSI);
    }

    @Benchmark
    public int open() {
        return opener.open(key, sealed, envelope, tss);
    }

    @Benchmark
    public int openBare() throws GeneralSecurityException {
        bare.init(Cipher.DECRYPT_MODE, bareKey, new GCMParameterSpec(128, aad, 0, 12));
        bare.updateAAD(aad);
        return bare.doFinal(bareCiphertext, 0, bareCiphertext.length, frame.byteArray(), 0);
    }
}
