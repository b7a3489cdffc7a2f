package org.uetmodel.security;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.wire.Envelope;
import org.uetmodel.wire.TssHeader;

/** Encrypts packets in place, each under a counter from the lease. One thread uses it. */
public final class Sealer {
    /** For {@link #seal}: use the key's own SSI, if it has one. */
    public static final long OWN_SSI = -1;

    private static final int COUNTERS_PER_RESERVATION = 1 << 20;

    /** Why a key cannot seal. */
    public enum Refusal {
        NO_MATERIAL("the key has no material loaded"),
        NO_DURABLE_LEASE("the key is not marked test, and only a lease that survives restarts keeps its IVs unique"),
        NEEDS_SSI("direct mode over IPv6 needs an ssi, or every sender would use the same IVs"),
        COUNTERS_SPENT("the key material has no counters left");

        private final String cause;

        Refusal(String cause) {
            this.cause = cause;
        }

        public String cause() {
            return cause;
        }
    }

    private static final class Counters {
        long next;
        long end;
    }

    private final CounterLease lease;
    private final Map<KeyMaterial.Id, Counters> reserved = new HashMap<>();
    private final PacketCipher cipher = new PacketCipher();
    private final TssHeader tss = new TssHeader();

    public Sealer(CounterLease lease) {
        this.lease = lease;
    }

    /** The room to leave before the PDS header. */
    public static int headerLength(KeyState key, long clientSsi) {
        return TssHeader.length(ssi(key.settings(), clientSsi) >= 0);
    }

    /** Returns why the next packet cannot be sealed under this key, or null if it can. */
    public @Nullable Refusal refusal(KeyState key, boolean v6) {
        KeySettings settings = key.settings();
        Association association = key.association(sendAn(key));
        if (association == null || association.isWiped()) {
            return Refusal.NO_MATERIAL;
        }
        if (!settings.test() && !lease.isDurable()) {
            return Refusal.NO_DURABLE_LEASE;
        }
        if (v6 && settings.mode() == KeySettings.Mode.DIRECT && settings.ssi().isEmpty()) {
            return Refusal.NEEDS_SSI;
        }
        long next = counters(association).next;
        return next < 0 || next >= CounterLease.LIMIT ? Refusal.COUNTERS_SPENT : null;
    }

    /**
     * Writes the TSS header, encrypts and writes the ICV, in a frame whose lengths already count both.
     *
     * @param clientSsi for a server, the SSI in the packet that it answers; else {@link #OWN_SSI}
     * @throws IllegalStateException if there is a {@link #refusal}
     */
    public void seal(KeyState key, MutableDirectBuffer frame, Envelope envelope, long clientSsi) {
        Refusal refusal = refusal(key, envelope.v6());
        if (refusal != null) {
            throw new IllegalStateException(refusal.cause);
        }
        KeySettings settings = key.settings();
        int an = sendAn(key);
        Association association = requireNonNull(key.association(an));
        long counter = counters(association).next++ + (settings.isServer() ? CounterLease.LIMIT : 0);
        long ssi = ssi(settings, clientSsi);
        tss.begin(frame, envelope.uetOffset(), ssi >= 0).set(TssHeader.AN, an).set(TssHeader.SDI, settings.sdi());
        tss.tsc(((long) settings.epoch() << TssHeader.COUNTER_BITS) | counter);
        if (ssi >= 0) {
            tss.set(TssHeader.SSI, ssi);
        }
        int length = cipher.run(settings, association, frame, envelope, tss, PacketCipher.Use.SEAL);
        frame.putBytes(tss.end(), cipher.output(), 0, length);
    }

    private Counters counters(Association association) {
        KeyMaterial.Id material = association.material().id();
        Counters counters = reserved.computeIfAbsent(material, unused -> new Counters());
        if (counters.next == counters.end) {
            counters.next = lease.reserve(material, COUNTERS_PER_RESERVATION);
            counters.end = counters.next + COUNTERS_PER_RESERVATION;
        }
        return counters;
    }

    private static int sendAn(KeyState key) {
        int preferred = key.settings().sendAn();
        return key.isLoaded(preferred) ? preferred : 1 - preferred;
    }

    private static long ssi(KeySettings settings, long clientSsi) {
        return settings.isServer() && clientSsi >= 0
                ? clientSsi
                : settings.ssi().orElse(-1);
    }
}
