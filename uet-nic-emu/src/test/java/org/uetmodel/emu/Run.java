package org.uetmodel.emu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.uetmodel.emu.cli.Main;

/** The result of a command. */
public record Run(int status, String out, String err) {
    public static final String CONFIG = "examples/tenants.yaml";
    public static final String CAPTURE = "examples/tenants.pcapng";

    /** Runs uet in this JVM. */
    public static Run uet(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status =
                Main.run(Stream.of(arguments).map(Object::toString).toList(), out, new PrintStream(err, true, UTF_8));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs a bash script, in which {@code uet} starts another JVM on the classes under test. */
    public static Run bash(Path directory, String script) throws IOException, InterruptedException {
        Path bin = Files.createDirectories(directory.resolve(".bin"));
        Path uet = Files.writeString(
                bin.resolve("uet"),
                "#!/bin/sh\nexec \"$UET_TEST_JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC $UET_TEST_OPENS $UET_JAVA_OPTS "
                        + Main.class.getName() + " \"$@\"\n");
        Files.setPosixFilePermissions(uet, PosixFilePermissions.fromString("rwx------"));
        ProcessBuilder builder = new ProcessBuilder("timeout", "240", "bash", "-o", "pipefail", "-c", script)
                .directory(directory.toFile())
                .redirectOutput(bin.resolve("out").toFile())
                .redirectError(bin.resolve("err").toFile());
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        bin + ":" + System.getenv("PATH"),
                        "CLASSPATH",
                        System.getProperty("java.class.path"),
                        "UET_TEST_JAVA",
                        System.getProperty("java.home") + "/bin/java",
                        "EXAMPLES",
                        Path.of("examples").toAbsolutePath().toString(),
                        "UET_TEST_OPENS",
                        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                                .filter(option -> option.startsWith("--add-"))
                                .collect(joining(" "))));
        int status = builder.start().waitFor();
        return new Run(status, Files.readString(bin.resolve("out")), Files.readString(bin.resolve("err")));
    }

    /** Runs a script in namespaces of its own, which end with it, and so do the processes in them. */
    public static Run isolated(Path directory, String script) throws IOException, InterruptedException {
        String unshare = "unshare --map-root-user --net --mount --pid --fork --kill-child --mount-proc ";
        Needs.program("ip");
        Needs.that(
                bash(directory, unshare + "ip link add near type veth peer name far")
                                .status()
                        == 0,
                "network namespaces are not allowed here");
        Files.writeString(directory.resolve("script"), script);
        return bash(directory, unshare + "bash -o pipefail script");
    }

    /** Standard output, after checking that the command succeeded. */
    public String ok() {
        assertEquals(0, status, err + out);
        return out;
    }

    public List<String> lines() {
        return ok().lines().toList();
    }

    /** Standard output as JSON, flattened to paths such as {@code /verdicts/deliver}. */
    public Map<String, String> json() {
        Map<String, String> values = new LinkedHashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(out)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    values.put(parser.getParsingContext().pathAsPointer().toString(), parser.getText());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(err + out, e);
        }
        return values;
    }

    public void assertSays(String... parts) {
        for (String part : parts) {
            assertTrue(out.contains(part), part + " is not in:\n" + out + err);
        }
    }

    /** Exit status 2, and one line that has all these parts. */
    public void assertRefused(String... parts) {
        assertEquals(List.of(2, 1L), List.of(status, err.lines().count()), err);
        for (String part : parts) {
            assertTrue(err.contains(part), part + " is not in: " + err);
        }
    }
}
