package org.uetmodel.core;

/** Why a control call was refused, under the names that the Linux verbs use. */
public enum Errno {
    /** The caller lacks the privilege or the grant. */
    EPERM,
    /** No object has this name. */
    ENOENT,
    /** The handle is closed, or what it named is gone. */
    EBADF,
    /** Over a cgroup's limit, or a send queue is full. */
    EAGAIN,
    /** Another object still uses this one. */
    EBUSY,
    /** The JobID, SDI, FEP, name or region key is already in use. */
    EEXIST,
    /** No such device. */
    ENODEV,
    /** Any other bad value, a handle of another owner included. */
    EINVAL,
    /** The exporter of this capability is gone. */
    EIO,
    /** One of the device's tables is full. */
    ENOSPC,
    /** The label, or its PIDonFEP, is taken. */
    EADDRINUSE,
    /** The path table has no entry for the peer. */
    EHOSTUNREACH,
    /** The key cannot seal: it has no counter lease, or no material under the sending AN. */
    ENOKEY,
    /** The job was revoked. */
    EKEYREVOKED,
    /** The call would wait for a batch that its own thread is running. */
    EDEADLK;

    /** Returns the exception to throw for this errno. */
    public ControlException because(String cause) {
        return new ControlException(this, cause);
    }
}
