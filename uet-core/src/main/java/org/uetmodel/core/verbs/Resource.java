package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EBADF;
import static org.uetmodel.core.Errno.EBUSY;
import static org.uetmodel.core.Errno.EINVAL;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.uetmodel.core.quota.Charge;

/** An object that a context owns. Once it is closed it is refused for good, whatever takes its place in the tables. */
public abstract class Resource implements AutoCloseable {
    final Context owner;
    final Charge charge;

    private final String kind;
    private final String name;
    private final List<Resource> pinned = new ArrayList<>(2);
    private int users;
    private volatile boolean closed;

    /** The charge is the last thing that can be refused: from here on the object exists. */
    Resource(Context owner, String kind, String name, Charge charge) {
        this.owner = owner;
        this.kind = kind;
        this.name = name;
        this.charge = charge;
        owner.owned.add(this);
    }

    public final String name() {
        return name;
    }

    /** False once it is closed, or its process or job has ended it. */
    public final boolean isOpen() {
        return !closed;
    }

    /** Throws EBUSY while another object uses this one, and EBADF if it is not open. */
    @Override
    public final void close() {
        run("close", () -> {
            if (isBusy()) {
                throw EBUSY.because(this + " is in use");
            }
            destroy();
        });
    }

    @Override
    public final String toString() {
        return kind + " " + name;
    }

    /** Takes the object out of the tables. */
    abstract void unpublish();

    /** Called when a job that this object names has ended. */
    void jobEnded(Jkey jkey) {
        destroy();
    }

    boolean isBusy() {
        return isPinned();
    }

    final boolean isPinned() {
        return users > 0;
    }

    final void destroy() {
        closed = true;
        unpublish();
        for (Resource used : pinned) {
            used.removeUser(this);
        }
        charge.release();
        owner.owned.remove(this);
    }

    final void pin(Resource used) {
        pinned.add(used);
        used.addUser(this);
    }

    final void unpin(Resource used) {
        pinned.remove(used);
        used.removeUser(this);
    }

    void addUser(Resource user) {
        users++;
    }

    void removeUser(Resource user) {
        users--;
    }

    final void requireOpen() {
        if (closed) {
            throw EBADF.because(this + " is closed");
        }
    }

    final void requireOwner(Context caller) {
        requireOpen();
        if (owner != caller) {
            throw EINVAL.because(this + " belongs to another process");
        }
    }

    /** A control call on this object, by its owner. */
    final <T> T call(String call, String subject, Supplier<T> body) {
        return owner.call(call, subject, () -> {
            requireOpen();
            return body.get();
        });
    }

    final void run(String call, Runnable body) {
        call(call, toString(), () -> {
            body.run();
            return this;
        });
    }
}
