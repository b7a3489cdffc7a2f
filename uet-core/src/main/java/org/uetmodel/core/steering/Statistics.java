package org.uetmodel.core.steering;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.counters.Counters;
import org.uetmodel.core.counters.KeyCounter;
import org.uetmodel.core.counters.PortCounter;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;

/** The counters of a device's ports, and the one place where a frame's fate is counted. The committer writes them. */
public final class Statistics {
    private final Tables tables;
    private final PortStatistics[] byPort;
    private final List<PortStatistics> ports = new ArrayList<>();

    public Statistics(Tables tables) {
        this.tables = tables;
        NavigableSet<Integer> numbers = new TreeSet<>(Set.of(0));
        for (Fep fep : tables.feps().all()) {
            numbers.add(fep.port());
        }
        for (int port : numbers) {
            ports.add(new PortStatistics(port, new Counters<>(PortCounter.values()), new Counters<>(Reason.values())));
        }
        byPort = new PortStatistics[numbers.last() + 1];
        Arrays.fill(byPort, ports.get(0));
        for (PortStatistics port : ports) {
            byPort[port.port()] = port;
        }
    }

    public List<PortStatistics> ports() {
        return Collections.unmodifiableList(ports);
    }

    public PortStatistics port(int port) {
        return byPort[port < byPort.length ? port : 0];
    }

    /** Over all ports. */
    public long count(Reason reason) {
        long count = 0;
        for (PortStatistics port : ports) {
            count += port.reasons().get(reason);
        }
        return count;
    }

    /** Counts frames for their ports and keys, and for the jobs that rejected them. */
    public void count(Decisions decisions, int from, int to) {
        FrameBatch batch = decisions.batch();
        int frame = from;
        while (frame < to) {
            // A run on one port adds up in registers.
            int first = frame;
            int arrival = batch.arrival(first);
            long bytes = 0;
            for (; frame < to && batch.arrival(frame) == arrival; frame++) {
                bytes += batch.wireLength(frame);
            }
            PortStatistics port = port(Arrival.port(arrival));
            int plain = frame - first;
            for (int other = decisions.skipPlainDeliveries(first, frame);
                    other < frame;
                    other = decisions.skipPlainDeliveries(other + 1, frame)) {
                countOther(port, decisions, other);
                plain--;
            }
            port.reasons().add(Reason.OK, plain);
            port.counters().add(PortCounter.RX_BYTES, bytes);
        }
    }

    private void countOther(PortStatistics port, Decisions decisions, int frame) {
        Reason reason = decisions.reason(frame);
        port.reasons().add(reason, 1);
        if (decisions.isCrcUnverified(frame) && reason != Reason.CAPTURE_CUT) {
            port.counters().add(PortCounter.RX_CRC_UNVERIFIED, 1);
        }
        if (reason != Reason.OK) {
            tables.jobs().counters().countRejected(decisions.jobSlot(frame));
        }
        if (decisions.sdi(frame) != KeyEntry.CLEAR) {
            countSealed(tables.key(decisions.sdi(frame)), reason);
        }
    }

    private static void countSealed(@Nullable KeyEntry key, Reason reason) {
        if (key == null || reason == Reason.UNKNOWN_SDI || reason == Reason.CAPTURE_CUT) {
            return;
        }
        key.counters()
                .add(
                        switch (reason) {
                            case STALE_EPOCH -> KeyCounter.IN_LATE_PKTS;
                            case AUTH_FAILED -> KeyCounter.IN_AUTH_FAIL_PKTS;
                            default -> KeyCounter.IN_AUTH_PKTS;
                        },
                        1);
        if (reason == Reason.KEY_MISMATCH || reason == Reason.HANDLE_MISMATCH) {
            key.counters().add(KeyCounter.IN_BINDING_FAILURE_PKTS, 1);
        }
    }
}
