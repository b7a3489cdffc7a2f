package org.uetmodel.core.verbs;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOENT;
import static org.uetmodel.core.Errno.EPERM;

import org.jspecify.annotations.Nullable;
import org.uetmodel.core.Errno;
import org.uetmodel.core.path.Peer;
import org.uetmodel.core.tables.KeyEntry;
import org.uetmodel.core.tables.Tables;

/** Where a send goes: through an address handle, or to an index of the job's address table. It is checked at each send. */
public final class Destination {
    private final @Nullable AddressHandle handle;
    private final @Nullable JobAddress address;
    private final int index;

    Destination(@Nullable AddressHandle handle, @Nullable JobAddress address, int index) {
        this.handle = handle;
        this.address = address;
        this.index = index;
    }

    /** The entry at this index, whatever it holds at the time of the send. */
    public static Destination rank(int index) {
        return new Destination(null, null, index);
    }

    /** Makes the NIC's checks of a send, and returns where it goes. Takes no lock. */
    JobAddress authorize(ProtectionDomain sender, Jkey jkey) {
        jkey.requireUsableIn(sender);
        if (handle != null) {
            handle.requireOpen();
            if (handle.domain != sender) {
                throw EINVAL.because(handle + " belongs to another protection domain");
            }
        }
        JobAddress found = address != null ? address : jkey.job.addresses.get(checkIndex(jkey.job, index));
        if (found == null) {
            throw ENOENT.because("the address table of job " + jkey.name() + " has nothing at index " + index);
        }
        requireInScope(jkey.job, found.peer(), EPERM);
        return found;
    }

    /** The job's key, else the handle's, else none. */
    @Nullable
    KeyEntry key(Jkey jkey) {
        KeyEntry jobKey = jkey.job.entry().key();
        return jobKey != null || handle == null ? jobKey : handle.key;
    }

    static int checkIndex(Job job, int index) {
        if (index < 0 || index >= job.addresses.length()) {
            throw EINVAL.because("the address table of job " + job.entry().name() + " has " + job.addresses.length()
                    + " entries, and no index " + index);
        }
        return index;
    }

    /** By the receive side's own match, so the two cannot disagree. */
    static void requireInScope(Job job, Peer peer, Errno errno) {
        Tables tables = job.device.tables;
        int fep = tables.feps().positionOf(peer.fep());
        if (tables.jobs().jobSlot(job.entry().jobId(), fep, peer.address())
                != job.entry().slot()) {
            throw errno.because(
                    peer + " is outside the scope of job " + job.entry().name());
        }
    }
}
