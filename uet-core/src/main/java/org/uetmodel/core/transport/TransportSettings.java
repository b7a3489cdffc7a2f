package org.uetmodel.core.transport;

import static org.uetmodel.core.Errno.EINVAL;

import java.util.function.Supplier;
import org.uetmodel.core.steering.Egress;

/** How a NIC's transport behaves. A NIC copies its settings when it is made. */
public final class TransportSettings implements Cloneable {
    int payloadMtu = 4096;
    int maxAckData = 16;
    Supplier<CongestionControl> congestionControl = () -> CongestionControl.fixed(64);
    long timeoutNanos = 1_000_000;
    int retries = 10;
    int busyRetries = 30;
    long idleNanos = 10_000_000_000L;
    int pdcsPerJob = 4096;
    int messagesPerJob = 4096;
    int pdcsWithoutJob = 16;
    boolean overUdp = true;
    boolean sack = true;
    boolean datagramAsSend;
    boolean acceptClearNacks;
    boolean zeroRttStart;
    boolean following;
    boolean endlessBuffers;

    /** The payload of each packet but a message's last. Both ends need the same; a path's MTU may lower it. */
    public TransportSettings payloadMtu(int bytes) {
        require(
                bytes >= 1024 && bytes <= 8192 && Integer.bitCount(bytes) == 1,
                "the payload MTU is 1024, 2048, 4096 or 8192");
        payloadMtu = bytes;
        return this;
    }

    /** Lowers the payload MTU until a packet fits a link with this MTU. */
    public TransportSettings fitWithin(int ipMtu) {
        return payloadMtu(payloadMtuWithin(ipMtu));
    }

    int payloadMtuWithin(int ipMtu) {
        return Math.min(payloadMtu, Integer.highestOneBit(ipMtu - Egress.MAX_OVERHEAD - Emitter.MAX_HEADERS));
    }

    /** The longest read whose data comes in the ACK. */
    public TransportSettings maxAckData(int bytes) {
        require(bytes >= 0 && bytes <= 1024, "an ACK carries 0-1024 bytes of data");
        maxAckData = bytes;
        return this;
    }

    public TransportSettings congestionControl(Supplier<CongestionControl> forEachPdc) {
        congestionControl = forEachPdc;
        return this;
    }

    /** The first retransmission timeout. It doubles with each retry, up to 64 times this. */
    public TransportSettings timeoutNanos(long nanos) {
        require(nanos > 0 && nanos <= 8_000_000_000L, "the timeout is above 0 and at most 8 s");
        timeoutNanos = nanos;
        return this;
    }

    /** How often to send again after a timeout. */
    public TransportSettings retries(int count) {
        require(count >= 0 && count <= 100, "retries are within 0-100");
        retries = count;
        return this;
    }

    /** How often to send again after a NACK, or to a queue with no room. */
    public TransportSettings busyRetries(int count) {
        require(count >= 0, "retries cannot be negative");
        busyRetries = count;
        return this;
    }

    /** A target forgets a silent PDC after this long, so no packet may live longer. An initiator closes after half. */
    public TransportSettings idleNanos(long nanos) {
        require(nanos > 0 && nanos < 1L << 60, "the idle time is above 0");
        idleNanos = nanos;
        return this;
    }

    /** What peers can make this NIC hold for each job, and for all the requests that match none. */
    public TransportSettings limits(int pdcsPerJob, int messagesPerJob, int pdcsWithoutJob) {
        require(
                pdcsPerJob > 0 && messagesPerJob > 0 && pdcsWithoutJob >= 0,
                "a job needs room for a PDC and a message");
        this.pdcsPerJob = pdcsPerJob;
        this.messagesPerJob = messagesPerJob;
        this.pdcsWithoutJob = pdcsWithoutJob;
        return this;
    }

    public TransportSettings pdcsPerJob(int count) {
        return limits(count, messagesPerJob, pdcsWithoutJob);
    }

    public TransportSettings messagesPerJob(int count) {
        return limits(pdcsPerJob, count, pdcsWithoutJob);
    }

    /** For the packets that this NIC starts. A reply goes as its trigger came. */
    public TransportSettings overUdp(boolean overUdp) {
        this.overUdp = overUdp;
        return this;
    }

    /** Whether ACKs are ACK_CC, with a SACK bitmap, or plain. */
    public TransportSettings sack(boolean sack) {
        this.sack = sack;
        return this;
    }

    /** Send UUD with the opcode SEND, which is all that the reference provider takes. */
    public TransportSettings datagramAsSend(boolean asSend) {
        datagramAsSend = asSend;
        return this;
    }

    /** Let a clear NACK that names no PDC of its own act on a secured PDC. Anyone on the path can then fail messages. */
    public TransportSettings acceptClearNacks(boolean accept) {
        acceptClearNacks = accept;
        return this;
    }

    /** Accept a secured PDC at any Start_PSN above those seen. That saves a round trip, and a restart forgets them. */
    public TransportSettings zeroRttStart(boolean zeroRtt) {
        zeroRttStart = zeroRtt;
        return this;
    }

    /** For a capture of another NIC's traffic: adopt its PDCIDs, join PDCs mid-stream, and wait for no ACK. */
    public TransportSettings following(boolean following) {
        this.following = following;
        return this;
    }

    /** Every send finds a buffer, and its bytes and its completion go nowhere. */
    public TransportSettings endlessBuffers(boolean endless) {
        endlessBuffers = endless;
        return this;
    }

    @Override
    public TransportSettings clone() {
        try {
            return (TransportSettings) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The wait before the retry after this many. */
    long backOff(int retriesSoFar) {
        return timeoutNanos << Math.min(retriesSoFar, 6);
    }

    /** Never so short that a target could forget a PDC whose source is still trying, and deliver its packet again. */
    long targetIdleNanos() {
        return Math.max(idleNanos, 2 * (retries + 1L) * backOff(retries));
    }

    private static void require(boolean condition, String rule) {
        if (!condition) {
            throw EINVAL.because(rule);
        }
    }
}
