package org.uetmodel.core.transport;

import static org.uetmodel.core.Errno.ENOKEY;

import java.util.random.RandomGenerator;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.path.NextHop;
import org.uetmodel.core.path.PathTable;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.steering.AddressChecks;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.Egress;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.steering.FrameChecks;
import org.uetmodel.core.steering.Packet;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.steering.Statistics;
import org.uetmodel.core.steering.Verdict;
import org.uetmodel.core.tables.JobEntry;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.QueueRing;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Readers;
import org.uetmodel.core.tables.Tables;
import org.uetmodel.security.CounterLease;
import org.uetmodel.wire.ControlType;
import org.uetmodel.wire.Pds;
import org.uetmodel.wire.PdsType;
import org.uetmodel.wire.ReturnCode;

/** The stateful half of a NIC. Every call runs between {@link #enter} and {@link #leave}, on one thread at a time. */
public final class Transport implements AutoCloseable {
    /** The deadline of a NIC with nothing to do. */
    public static final long NEVER = Long.MAX_VALUE;

    private final Engine engine;
    private final Tables tables;
    private final Statistics statistics;
    private final Readers.Section section;
    private final FrameChecks frameChecks;
    private final AddressChecks addressChecks;
    private final Source source;
    private final Replies replies;
    private final Target target;
    private long sweptVersion = -1;
    private boolean entered;

    public Transport(
            Tables tables,
            PathTable paths,
            Statistics statistics,
            TransportSettings given,
            @Nullable CounterLease lease,
            RandomGenerator random,
            FrameSink sink) {
        this.tables = tables;
        this.statistics = statistics;
        TransportSettings settings = given.clone();
        engine = new Engine(
                tables,
                paths,
                settings,
                random,
                new Emitter(settings, new Egress(tables.settings(), statistics, lease), sink));
        section = tables.readers().register();
        frameChecks = new FrameChecks(tables);
        addressChecks = new AddressChecks(tables);
        source = new Source(engine);
        replies = new Replies(engine, source);
        target = new Target(engine, source, replies, new Responder(engine, addressChecks));
    }

    /** Time never goes back: an earlier one is taken as the latest so far. */
    public void enter(long nowNanos) {
        if (entered) {
            throw new IllegalStateException("a frame sink must not call into its NIC");
        }
        entered = true;
        section.enter();
        engine.now = Math.max(engine.now, nowNanos);
    }

    /** Ends what control calls have taken the ground from. Call it after {@link #enter}, before anything else. */
    public void catchUp() {
        long version = tables.version();
        if (version == sweptVersion) {
            return;
        }
        sweptVersion = version;
        for (Pdc pdc : engine.pdcs.snapshot()) {
            sweep(pdc);
        }
        engine.pdcs.forgetEndedJobs();
        engine.queues.keySet().removeIf(ring -> tables.queues().find(ring.slot()) != ring);
        engine.queues.values().forEach(WorkQueue::cancelOrphans);
    }

    public void leave() {
        section.leave();
        entered = false;
    }

    /** Handles one frame, and records and counts its final decision. */
    public void receive(Decisions decisions, int frame) {
        FrameBatch batch = decisions.batch();
        Packet packet = engine.trigger.packet;
        Reason reason = frameChecks.check(batch, frame, packet);
        if (reason == Reason.OK || reason == Reason.PDS) {
            engine.trigger.load(batch, frame, frameChecks.body(batch, packet), packet.pdsOffset(), packet.pdsType());
            reason = reason == Reason.OK ? onRequest(addressChecks.check(packet)) : onOther(packet);
        } else if (reason == Reason.TRIMMED) {
            onTrimmed(batch, frame, packet);
        }
        decisions.set(reason, packet);
        statistics.count(decisions, frame, frame + 1);
    }

    /** Acts on every timer that is due. */
    public void expire() {
        PdcTimers timers = engine.pdcs.timers;
        for (Pdc pdc = timers.takeDue(engine.now); pdc != null; pdc = timers.takeDue(engine.now)) {
            if (pdc.sending != null) {
                source.expire(pdc);
            }
            if (!pdc.removed) {
                expireIdle(pdc);
            }
        }
    }

    public long nextDeadline() {
        return engine.pdcs.size() > 0 && tables.version() != sweptVersion ? engine.now : engine.pdcs.timers.earliest();
    }

    public int pdcCount() {
        return engine.pdcs.size();
    }

    /** Returns false if the queue, or the job's share of PDCs, is full. */
    public boolean post(Authority sender, Peer peer, @Nullable KeyEntry key, int qpn, QueueRing ring, Work work) {
        String refusal = engine.emitter.refusal(key, peer);
        if (refusal != null) {
            throw ENOKEY.because(refusal);
        }
        Pdc known = engine.pdcs.byFlow(sender, peer, key, work.mode);
        Pdc pdc = known != null ? known : open(sender, peer, key, work.mode);
        if (pdc == null) {
            return false;
        }
        work.check(pdc.payloadMtu);
        WorkQueue queue = engine.queue(ring);
        Completion completion = queue.reserveSend();
        if (completion == null) {
            return false;
        }
        completion.id = work.id;
        completion.opcode = work.opcode;
        completion.job = sender.job();
        completion.peer = peer;
        Message message = source.newMessage();
        message.copy(work);
        message.queue = queue;
        message.completion = completion;
        message.relative = qpn >= 0;
        message.pidOnFep = qpn & Range.MAX;
        message.resourceIndex = (qpn >>> 12) & Range.MAX;
        source.post(pdc, message);
        return true;
    }

    /** Returns false if as many buffers as the queue's depth are posted. */
    public boolean postBuffer(
            QueueRing ring,
            MutableDirectBuffer buffer,
            long id,
            boolean tagged,
            long tag,
            long ignoredBits,
            @Nullable JobEntry onlyJob) {
        WorkQueue queue = engine.queue(ring);
        boolean posted = queue.post(buffer, id, tagged, tag, ignoredBits, onlyJob);
        giveCredit(queue);
        return posted;
    }

    /** Returns the queue's next completion, which {@link #recycle} must get back. */
    public @Nullable Completion take(QueueRing ring) {
        WorkQueue queue = engine.queue(ring);
        Completion next = queue.take();
        if (next != null && next.received) {
            giveCredit(queue);
        }
        return next;
    }

    /** Needs no {@link #enter}. */
    public void recycle(QueueRing ring, Completion completion) {
        engine.queue(ring).recycle(completion);
    }

    @Override
    public void close() {
        section.close();
    }

    /** A packet that is dropped touches no state. */
    private Reason onRequest(Reason checked) {
        return checked.verdict() == Verdict.DROP ? checked : target.onRequest(checked);
    }

    private Reason onOther(Packet packet) {
        PdsType type = engine.trigger.type;
        if (type.isAck()) {
            replies.onAck();
        } else if (type.isNack()) {
            replies.onNack();
        } else if (type == PdsType.CP) {
            target.onControl();
        } else if (type == PdsType.RUDI_RESP) {
            replies.onRudiResponse();
        } else if (type.hasPdc() && packet.nextHeader().hasData()) {
            target.onReadData();
        }
        return Reason.PDS;
    }

    /** A sealed packet's PDS header cannot be read once it is trimmed, so its source's timer recovers it. */
    private void onTrimmed(FrameBatch batch, int frame, Packet packet) {
        int room = Math.min(packet.ipEnd(), packet.capturedEnd()) - packet.uetOffset();
        PdsType type =
                room < Pds.PROLOGUE_LENGTH ? null : PdsType.of((int) Pds.TYPE.read(batch.buffer(), packet.uetOffset()));
        if (type != null
                && type.isRequest()
                && type != PdsType.UUD_REQ
                && room >= Math.min(type.length(), PdsType.RUD_REQ.length())) {
            engine.trigger.load(batch, frame, batch.buffer(), packet.uetOffset(), type);
            target.onTrimmed(tables.settings().trimmedDscps().indexOf(packet.dscp()) == 1);
        }
    }

    private @Nullable Pdc open(Authority sender, Peer peer, @Nullable KeyEntry key, DeliveryMode mode) {
        Route route = new Route(peer);
        route.nextHopMac = engine.paths.get(peer).mac().bits();
        route.fep = tables.feps().positionOf(peer.fep());
        route.key = key;
        route.overUdp = engine.settings.overUdp;
        Tenant tenant = engine.pdcs.tenant(sender.job());
        if (!engine.pdcs.hasRoom(tenant, false)) {
            return null;
        }
        Pdc pdc = new Pdc(route, mode, tenant, sender);
        pdc.startPsn = engine.random.nextInt();
        pdc.payloadMtu = engine.payloadMtu(route);
        pdc.lastActive = engine.now;
        engine.pdcs.add(pdc);
        engine.pdcs.timers.wakeBy(pdc, engine.now + engine.settings.idleNanos / 2);
        return pdc;
    }

    private void expireIdle(Pdc pdc) {
        boolean idle = pdc.sending == null || pdc.sending.isIdle();
        long limit = pdc.isInitiator() && idle ? engine.settings.idleNanos / 2 : engine.settings.targetIdleNanos();
        if (engine.now - pdc.lastActive < limit) {
            engine.pdcs.timers.wakeBy(pdc, pdc.lastActive + limit);
        } else if (!pdc.isInitiator()) {
            target.forget(pdc);
        } else if (idle) {
            source.close(pdc);
            pdc.lastActive = engine.now;
        } else {
            source.abort(pdc, ReturnCode.UNDELIVERABLE);
        }
    }

    private void sweep(Pdc pdc) {
        NextHop hop = engine.paths.find(pdc.peer);
        if (hop != null) {
            pdc.nextHopMac = hop.mac().bits();
            pdc.payloadMtu = engine.payloadMtu(pdc);
        }
        boolean keyGone = pdc.key != null && tables.key(pdc.sdi()) != pdc.key;
        if (pdc.sender != null) {
            if (keyGone || !pdc.sender.isValid()) {
                source.abort(pdc, ReturnCode.CANCELLED);
            }
        } else if (keyGone) {
            target.forget(pdc);
        } else if (pdc.receiving != null) {
            for (Reassembly partial : pdc.receiving.reassemblies) {
                if (partial.tenant.job != null && !partial.tenant.job.isLive()) {
                    partial.fail(Reason.UNKNOWN_JOB);
                } else if (tables.endpoints().find(partial.endpoint.slot()) != partial.endpoint) {
                    partial.fail(Reason.UNKNOWN_INDEX);
                }
            }
        }
    }

    private void giveCredit(WorkQueue queue) {
        if (!queue.waiting.isEmpty()) {
            queue.waiting.forEach(pdc -> engine.emitter.control(pdc, ControlType.CREDIT, 0, 0, false));
            queue.waiting.clear();
        }
    }
}
