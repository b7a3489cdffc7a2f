package org.uetmodel.emu;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What some tests need from outside the project. They skip without it, unless UET_TEST_NO_SKIP is set. */
public final class Needs {
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Needs() {}

    public static Path shared(String name) {
        Path path = ROOT.resolveSibling("shared").resolve(name);
        that(Files.exists(path), "the shared test data is not beside the project");
        return path;
    }

    public static void program(String name) {
        that(
                Stream.of(System.getenv("PATH").split(":", -1))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, name))),
                name + " is not installed");
    }

    public static void that(boolean present, String reason) {
        assertTrue(present || System.getenv("UET_TEST_NO_SKIP") == null, reason);
        Assumptions.assumeTrue(present, reason);
    }
}
