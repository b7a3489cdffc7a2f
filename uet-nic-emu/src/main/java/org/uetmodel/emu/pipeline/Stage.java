package org.uetmodel.emu.pipeline;

import java.util.List;
import org.uetmodel.core.steering.Committer;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.emu.config.Host;

/** Commits frames to one host, with its events in between, and shows the observers the results. */
public abstract class Stage implements AutoCloseable {
    private final Host host;
    private final Observer[] observers;

    protected Stage(Host host, List<Observer> observers) {
        this.host = host;
        this.observers = observers.toArray(new Observer[0]);
    }

    /** The stateless NIC: it steers, and a consumer empties every queue as soon as it is fed. */
    public static Stage steering(Host host, List<Observer> observers) {
        Committer committer = host.device().newCommitter();
        ConsumerAgent consumer = new ConsumerAgent(committer);
        return new Stage(host, observers) {
            @Override
            protected int commit(Decisions decisions, int from, int to) {
                int next = committer.commit(decisions, from, to);
                consumer.doWork();
                return next;
            }

            @Override
            public void close() {
                committer.close();
            }
        };
    }

    public final Host host() {
        return host;
    }

    public final void process(Decisions decisions) {
        process(decisions, 0, decisions.batch().size());
    }

    public final void process(Decisions decisions, int first, int end) {
        int from = first;
        while (from < end) {
            int to = Math.min(end, host.nextEventFrame(decisions.batch(), from));
            if (to == from) {
                host.applyNextEvent();
                tablesChanged();
            }
            while (from < to) {
                int next = commit(decisions, from, to);
                for (Observer observer : observers) {
                    observer.observe(host, decisions, from, next);
                }
                from = next;
            }
        }
    }

    /** Call it after any other control call. */
    public void tablesChanged() {
        for (Observer observer : observers) {
            observer.tablesChanged(host);
        }
    }

    /** Commits some of the frames, and returns the first that is left. */
    protected abstract int commit(Decisions decisions, int from, int to);

    @Override
    public abstract void close();
}
