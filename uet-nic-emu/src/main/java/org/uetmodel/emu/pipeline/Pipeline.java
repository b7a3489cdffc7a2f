package org.uetmodel.emu.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.CompositeAgent;
import org.agrona.concurrent.IdleStrategy;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.verbs.Device;
import org.uetmodel.emu.capture.FrameSource;

/**
 * Reader, workers and committer on some threads. Results do not depend on how many, since the committer alone applies
 * events, and classifies again whatever they overtake.
 */
public final class Pipeline {
    public static final int MAX_THREADS = 64;

    private Pipeline() {}

    public static int defaultThreads() {
        return Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    }

    /** Runs the committer on this thread, to the end of the source. It closes the source. */
    public static void run(FrameSource source, Stage stage, int threads) {
        Device device = stage.host().device();
        int slots = threads == 1 ? 1 : 4 * threads;
        SpscAtomicArrayQueue<Slot> free = new SpscAtomicArrayQueue<>(slots);
        SpscAtomicArrayQueue<Slot> inOrder = new SpscAtomicArrayQueue<>(slots);
        for (int i = 0; i < slots; i++) {
            free.add(new Slot());
        }
        List<WorkerAgent> workers = new ArrayList<>();
        for (int i = 1; i < threads; i++) {
            workers.add(new WorkerAgent(device.newClassifier()));
        }
        ReaderAgent reader = new ReaderAgent(source, free, inOrder, workers, device.newClassifier());
        // The committer shares its thread with the last worker, or with the reader if there is none.
        List<Agent> others = new ArrayList<>(List.of(reader));
        others.addAll(workers);
        Agent local = new CompositeAgent(others.remove(others.size() - 1), new CommitterAgent(inOrder, free, stage));

        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        List<AgentRunner> runners = new ArrayList<>();
        try {
            for (Agent agent : others) {
                runners.add(start(agent, failure));
            }
            IdleStrategy idle = idleStrategy();
            while (!(reader.hasEnded() && inOrder.isEmpty())) {
                idle.idle(doWork(local, failure));
            }
        } finally {
            source.close();
            runners.forEach(AgentRunner::close);
            local.onClose();
        }
    }

    private static AgentRunner start(Agent agent, AtomicReference<@Nullable Throwable> failure) {
        AgentRunner runner = new AgentRunner(idleStrategy(), failure::set, null, agent);
        AgentRunner.startOnThread(runner);
        return runner;
    }

    private static int doWork(Agent agent, AtomicReference<@Nullable Throwable> failure) {
        try {
            if (failure.get() != null) {
                throw failure.get();
            }
            return agent.doWork();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static IdleStrategy idleStrategy() {
        return new BackoffIdleStrategy(100, 20, 10_000, 1_000_000);
    }
}
