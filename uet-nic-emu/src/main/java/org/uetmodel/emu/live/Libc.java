package org.uetmodel.emu.live;

import com.sun.jna.LastErrorException;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;

/** The system calls that the JDK lacks. The layouts are those of 64-bit Linux. */
final class Libc {
    static final int EPERM = 1;
    static final int EINTR = 4;
    static final int EAGAIN = 11;
    static final int EACCES = 13;

    static {
        if (!Platform.isLinux() || !Platform.is64Bit()) {
            throw new IllegalStateException("a live link needs 64-bit Linux");
        }
        Native.register(Platform.C_LIBRARY_NAME);
    }

    private Libc() {}

    static native int socket(int domain, int type, int protocol) throws LastErrorException;

    static native int bind(int fd, byte[] address, int length) throws LastErrorException;

    static native int setsockopt(int fd, int level, int option, byte[] value, int length) throws LastErrorException;

    static native int ioctl(int fd, long request, byte[] argument) throws LastErrorException;

    static native int open(String path, int flags) throws LastErrorException;

    static native long recvmsg(int fd, Pointer message, int flags);

    static native long read(int fd, Pointer buffer, long length);

    static native long write(int fd, byte[] buffer, long length);

    static native int poll(int[] descriptors, long count, int timeoutMillis);

    static native int close(int fd);

    static native String strerror(int errno);
}
