package org.uetmodel.core;

/** A refused control call. The call changed nothing. */
public final class ControlException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Errno errno;

    ControlException(Errno errno, String cause) {
        super(errno + ": " + cause);
        this.errno = errno;
    }

    public Errno errno() {
        return errno;
    }
}
