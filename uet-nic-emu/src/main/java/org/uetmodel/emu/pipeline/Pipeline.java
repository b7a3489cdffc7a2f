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
import org.uetmodel.emu.capture.FrameSource;

/**
 * Readers, workers and the committer on some threads. Each thread reads and classifies chunks of its own, since moving a
 * frame to another core's cache costs as much as classifying it. Results do not depend on the number of threads: the
 * committer alone applies events, and classifies again whatever they overtake.
 */
public final class Pipeline {
    public static final int MAX_THREADS = 64;

    private Pipeline() {}

    public static int defaultThreads() {
        return Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
    }

    /** Runs the committer on this thread, to the end of the source, which it closes. A failure ends it at once. */
    public static void run(FrameSource source, Stage stage, int threads) {
        SpscAtomicArrayQueue<Slot> inOrder = new SpscAtomicArrayQueue<>(threads * ReaderAgent.SLOTS);
        SharedSource shared = new SharedSource(source, inOrder);
        CommitterAgent committer = new CommitterAgent(inOrder, stage);
        Agent own = readerAndWorker(shared, stage);
        // Waiting for a pipe, this thread would hold up frames that another has read.
        boolean helps = threads == 1 || !source.mayWait();

        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        List<AgentRunner> runners = new ArrayList<>();
        try {
            for (int i = 1; i < threads; i++) {
                runners.add(start(readerAndWorker(shared, stage), failure));
            }
            IdleStrategy idle = idleStrategy();
            while (!(shared.hasEnded() && inOrder.isEmpty())) {
                if (failure.get() != null) {
                    throw failure.get();
                }
                int committed = committer.doWork();
                idle.idle(committed == 0 && helps ? own.doWork() : committed);
            }
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        } finally {
            source.close();
            runners.forEach(AgentRunner::close);
            own.onClose();
        }
    }

    private static Agent readerAndWorker(SharedSource source, Stage stage) {
        SpscAtomicArrayQueue<Slot> filled = new SpscAtomicArrayQueue<>(ReaderAgent.SLOTS);
        return new CompositeAgent(
                new ReaderAgent(source, filled),
                new WorkerAgent(filled, stage.host().device().newClassifier()));
    }

    private static AgentRunner start(Agent agent, AtomicReference<@Nullable Throwable> failure) {
        AgentRunner runner = new AgentRunner(idleStrategy(), failure::set, null, agent);
        AgentRunner.startOnThread(runner);
        return runner;
    }

    /** It yields for as long as another thread takes to read a chunk, and only then sleeps. */
    private static IdleStrategy idleStrategy() {
        return new BackoffIdleStrategy(20, 200, 10_000, 1_000_000);
    }
}
