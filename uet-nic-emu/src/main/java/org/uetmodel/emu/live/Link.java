package org.uetmodel.emu.live;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.LastErrorException;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.wire.MacAddress;

/** One port's interface: the far side of a TAP, or a packet socket on anything else. Neither call ever waits. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is allocated whole, by struct().
final class Link implements AutoCloseable {
    static final int MAX_FRAME_LENGTH = 1 << 16;

    private static final int AF_UNIX = 1;
    private static final int AF_PACKET = 17;
    private static final int SOCK_DGRAM = 2;
    private static final int SOCK_RAW = 3;
    private static final int O_RDWR = 2;
    private static final int O_NONBLOCK = 0x800;
    private static final short ETH_P_ALL = 3;
    private static final int SOL_SOCKET = 1;
    private static final int SO_RCVBUF = 8;
    private static final int SOL_PACKET = 263;
    private static final int PACKET_ADD_MEMBERSHIP = 1;
    private static final short PACKET_MR_PROMISC = 1;
    private static final int PACKET_AUXDATA = 8;
    private static final int PACKET_IGNORE_OUTGOING = 23;
    private static final int TP_STATUS_VLAN_VALID = 0x10;
    private static final long SIOCGIFMTU = 0x8921;
    private static final long SIOCGIFINDEX = 0x8933;
    private static final long TUNSETIFF = 0x4004_54CA;
    private static final int IFF_TAP_NO_PI = 0x1002;
    private static final int NAME_LENGTH = 16;
    private static final int ENETDOWN = 100;
    private static final int SHORTEST_FRAME = 60;

    // One block holds a msghdr, its iovec, room for the auxiliary data, and the frame.
    private static final int CONTROL_LENGTH_AT = 40;
    private static final int IOVEC_AT = 64;
    private static final int CONTROL_AT = 80;
    private static final int FRAME_AT = 144;

    final int port;
    final int mtu;
    final int fd;

    private final String name;
    private final boolean tap;
    private final Memory message = new Memory(FRAME_AT + MAX_FRAME_LENGTH);

    Link(int port, String name) {
        this.port = port;
        this.name = name;
        if (name.getBytes(UTF_8).length >= NAME_LENGTH) {
            throw new BadInputException(name + ": ENODEV: an interface's name has at most 15 bytes");
        }
        try {
            mtu = query(SIOCGIFMTU);
            int tapFd = attachToTap();
            tap = tapFd >= 0;
            fd = tap ? tapFd : openPacketSocket(query(SIOCGIFINDEX));
        } catch (LastErrorException e) {
            boolean forbidden = e.getErrorCode() == Libc.EPERM || e.getErrorCode() == Libc.EACCES;
            throw new BadInputException(name + ": "
                    + (forbidden
                            ? "EPERM: this needs CAP_NET_RAW, or for a TAP that is not yours CAP_NET_ADMIN"
                            : Libc.strerror(e.getErrorCode())));
        }
        message.clear();
        message.setPointer(16, message.share(IOVEC_AT));
        message.setLong(24, 1);
        message.setPointer(32, message.share(CONTROL_AT));
        message.setPointer(IOVEC_AT, message.share(FRAME_AT));
        message.setLong(IOVEC_AT + 8, MAX_FRAME_LENGTH - 4);
    }

    /** Returns the length of the next frame, or 0 if none is waiting. */
    int receive(byte[] into) {
        message.setLong(CONTROL_LENGTH_AT, FRAME_AT - CONTROL_AT);
        int length =
                (int) (tap ? Libc.read(fd, message.share(FRAME_AT), MAX_FRAME_LENGTH) : Libc.recvmsg(fd, message, 0));
        if (length < 0) {
            int errno = Native.getLastError();
            if (errno != Libc.EAGAIN && errno != Libc.EINTR && errno != ENETDOWN) {
                throw new BadInputException(name + ": " + Libc.strerror(errno));
            }
            return 0;
        }
        message.read(FRAME_AT, into, 0, length);
        if (tap
                || message.getLong(CONTROL_LENGTH_AT) == 0
                || (message.getInt(CONTROL_AT + 16) & TP_STATUS_VLAN_VALID) == 0) {
            return length;
        }
        // The kernel hands the outer VLAN tag over beside the frame.
        int macs = 2 * MacAddress.LENGTH;
        System.arraycopy(into, macs, into, macs + 4, length - macs);
        ByteBuffer.wrap(into)
                .putShort(macs, message.getShort(CONTROL_AT + 34))
                .putShort(macs + 2, message.getShort(CONTROL_AT + 32));
        return length + 4;
    }

    /** Returns false if the interface did not take the frame. */
    boolean send(byte[] frame, int length) {
        byte[] padded = length >= SHORTEST_FRAME ? frame : Arrays.copyOf(Arrays.copyOf(frame, length), SHORTEST_FRAME);
        return Libc.write(fd, padded, Math.max(length, SHORTEST_FRAME)) >= 0;
    }

    @Override
    public void close() {
        Libc.close(fd);
    }

    private int query(long request) {
        int probe = Libc.socket(AF_UNIX, SOCK_DGRAM, 0);
        try {
            ByteBuffer answer = interfaceRequest();
            Libc.ioctl(probe, request, answer.array());
            return answer.getInt(NAME_LENGTH);
        } finally {
            Libc.close(probe);
        }
    }

    /** Returns -1 if the interface is no TAP, or there is no TAP driver. */
    private int attachToTap() {
        int clone = -1;
        try {
            clone = Libc.open("/dev/net/tun", O_RDWR | O_NONBLOCK);
            Libc.ioctl(
                    clone,
                    TUNSETIFF,
                    interfaceRequest()
                            .putShort(NAME_LENGTH, (short) IFF_TAP_NO_PI)
                            .array());
            return clone;
        } catch (LastErrorException e) {
            Libc.close(clone);
            if (clone >= 0 && e.getErrorCode() == Libc.EPERM) {
                throw e;
            }
            return -1;
        }
    }

    private static int openPacketSocket(int index) {
        // With no protocol until it is bound, so that it never sees another interface's frames.
        int socket = Libc.socket(AF_PACKET, SOCK_RAW | O_NONBLOCK, 0);
        set(socket, SOL_PACKET, PACKET_AUXDATA, struct(4).putInt(1));
        set(socket, SOL_PACKET, PACKET_IGNORE_OUTGOING, struct(4).putInt(1));
        set(socket, SOL_SOCKET, SO_RCVBUF, struct(4).putInt(8 << 20));
        // A FEP has a MAC address of its own.
        set(socket, SOL_PACKET, PACKET_ADD_MEMBERSHIP, struct(16).putInt(index).putShort(PACKET_MR_PROMISC));
        Libc.bind(
                socket,
                struct(20)
                        .putShort((short) AF_PACKET)
                        .putInt(4, index)
                        .order(BIG_ENDIAN)
                        .putShort(ETH_P_ALL)
                        .array(),
                20);
        return socket;
    }

    private static void set(int socket, int level, int option, ByteBuffer value) {
        Libc.setsockopt(socket, level, option, value.array(), value.capacity());
    }

    private ByteBuffer interfaceRequest() {
        return struct(40).put(name.getBytes(UTF_8));
    }

    private static ByteBuffer struct(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.nativeOrder());
    }
}
