package org.uetmodel.emu.pipeline;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.transport.Transport;
import org.uetmodel.core.transport.TransportSettings;
import org.uetmodel.core.verbs.Nic;
import org.uetmodel.emu.config.Host;
import org.uetmodel.security.CounterLease;

/** The stateful NIC, on the clock of the frames that it is given. */
public final class TransportStage extends Stage {
    /** Takes the NIC's frames, with the time at which it sent them. */
    @FunctionalInterface
    public interface TimedSink {
        void send(int port, byte[] frame, int length, long nanos);
    }

    private final Nic nic;
    private long now;

    public TransportStage(
            Host host,
            List<Observer> observers,
            TransportSettings settings,
            CounterLease lease,
            RandomGenerator random,
            TimedSink sink) {
        super(host, observers);
        nic = host.device()
                .newNic(settings, lease, random, (port, frame, length) -> sink.send(port, frame, length, now));
    }

    /** For a capture of another NIC's traffic. It seals only under test keys, and one capture gives one result. */
    public static TransportStage following(
            Host host, List<Observer> observers, boolean buffersPosted, CounterLease testLease, TimedSink sink) {
        TransportSettings settings =
                host.transport(new TransportSettings()).following(true).endlessBuffers(buffersPosted);
        return new TransportStage(host, observers, settings, testLease, new SplittableRandom(1), sink);
    }

    public Nic nic() {
        return nic;
    }

    /** Runs the timers that are due by then, each at its own time. */
    public void advanceTo(long nanos) {
        for (long due = nic.nextDeadline(); due <= nanos && due != Transport.NEVER; due = nic.nextDeadline()) {
            now = Math.max(now, due);
            nic.tick(now);
        }
        now = Math.max(now, nanos);
    }

    @Override
    protected int commit(Decisions decisions, int from, int to) {
        for (int frame = from; frame < to; frame++) {
            advanceTo(Math.min(decisions.batch().timestampNanos(frame), Long.MAX_VALUE / 2));
            nic.receive(decisions, frame, now);
        }
        return to;
    }

    @Override
    public void close() {
        nic.close();
    }
}
