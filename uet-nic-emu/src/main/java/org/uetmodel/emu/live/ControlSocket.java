package org.uetmodel.emu.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.OptionalInt;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;

/**
 * A Unix socket that only its owner can open. A request is a verb on a line, then text up to the end of the stream. The
 * answer is lines: {@code >} before output, and last an exit status, then a space and any error.
 */
public final class ControlSocket implements AutoCloseable {
    static final int MAX_REQUEST_BYTES = 1 << 19;

    private static final String END = "";

    /** A request that waits for the NIC's thread. Answering never blocks that thread, however slow the client. */
    public static final class Request {
        final String verb;
        final String text;
        private final LinkedBlockingQueue<String> answer = new LinkedBlockingQueue<>();
        private volatile boolean abandoned;

        /** Takes the bytes that a client sent. */
        public Request(byte[] bytes) {
            String[] parts = new String(bytes, UTF_8).split("\n", 2);
            verb = bytes.length > MAX_REQUEST_BYTES ? "a request of over " + MAX_REQUEST_BYTES + " bytes" : parts[0];
            text = parts.length > 1 ? parts[1] : "";
        }

        void print(String lines) {
            lines.lines().forEach(line -> answer.add(">" + line));
        }

        void finish(int status, String error) {
            answer.add(status + " " + Text.errorLine(error));
            answer.add(END);
        }

        boolean isAbandoned() {
            return abandoned;
        }

        /** Passes on what has been answered so far, and returns the exit status once there is one. */
        public OptionalInt drainTo(Output out) {
            for (String line = answer.poll(); line != null; line = answer.poll()) {
                OptionalInt status = relay(line, out);
                if (status.isPresent()) {
                    return status;
                }
            }
            return OptionalInt.empty();
        }
    }

    private final Path path;
    private final ServerSocketChannel server;
    private final MpscAtomicArrayQueue<Request> requests = new MpscAtomicArrayQueue<>(64);

    public ControlSocket(Path path) {
        this.path = path;
        try {
            requireUnused(path);
            // Bound where nobody else can reach it, and moved into place once its mode is right.
            Path hidden = Files.createTempDirectory(
                    requireNonNull(path.toAbsolutePath().getParent()), ".");
            try {
                server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                        .bind(UnixDomainSocketAddress.of(hidden.resolve("s")));
                Files.move(
                        Files.setPosixFilePermissions(
                                hidden.resolve("s"), PosixFilePermissions.fromString("rw-------")),
                        path,
                        StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(hidden.resolve("s"));
                Files.delete(hidden);
            }
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
        inBackground(this::acceptAll);
    }

    /** Sends a request, passes on its output, and returns its exit status. */
    public static int call(Path socket, String verb, String text, Output out) {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            Channels.newOutputStream(channel).write((verb + "\n" + text).getBytes(UTF_8));
            BufferedReader answer = new BufferedReader(Channels.newReader(channel.shutdownOutput(), UTF_8));
            for (String line = answer.readLine(); line != null; line = answer.readLine()) {
                OptionalInt status = relay(line, out);
                if (status.isPresent()) {
                    return status.getAsInt();
                }
            }
            throw new IOException("uet serve ended before it answered");
        } catch (IOException e) {
            throw new BadInputException(socket, e);
        }
    }

    @Nullable
    Request poll() {
        return requests.relaxedPoll();
    }

    @Override
    public void close() {
        try {
            server.close();
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    private static OptionalInt relay(String line, Output out) {
        if (line.startsWith(">")) {
            out.line(line.substring(1));
            out.flush();
            return OptionalInt.empty();
        }
        if (!line.matches("[01] ")) {
            throw new BadInputException(line.replaceFirst("^2 ", ""));
        }
        return OptionalInt.of(line.charAt(0) - '0');
    }

    private static void requireUnused(Path path) throws IOException {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        if (((int) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 0xF000) != 0xC000) {
            throw new IOException("EEXIST: it is not a socket, and will not be replaced");
        }
        try {
            SocketChannel.open(UnixDomainSocketAddress.of(path)).close();
        } catch (ConnectException leftByADeadServer) {
            return;
        }
        throw new IOException("EADDRINUSE: another process is serving on it");
    }

    private void acceptAll() {
        while (server.isOpen()) {
            try {
                SocketChannel client = server.accept();
                inBackground(() -> serve(client));
            } catch (IOException closedOrOutOfDescriptors) {
                LockSupport.parkNanos(10_000_000);
            }
        }
    }

    private void serve(SocketChannel client) {
        Request request = null;
        try (client) {
            request = new Request(Channels.newInputStream(client).readNBytes(MAX_REQUEST_BYTES + 1));
            if (!requests.offer(request)) {
                request.finish(2, "EAGAIN: too many requests are waiting");
            }
            for (String line = request.answer.take(); !line.equals(END); line = request.answer.take()) {
                Channels.newOutputStream(client).write((line + "\n").getBytes(UTF_8));
            }
        } catch (IOException | InterruptedException clientHasGone) {
            if (request != null) {
                request.abandoned = true;
            }
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "uet-control");
        thread.setDaemon(true);
        thread.start();
    }
}
