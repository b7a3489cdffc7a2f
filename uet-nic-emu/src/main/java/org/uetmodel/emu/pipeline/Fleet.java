package org.uetmodel.emu.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.Arrival;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.verbs.ControlListener;
import org.uetmodel.emu.capture.FrameSource;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.wire.Encapsulation;
import org.uetmodel.wire.Envelope;

/** The NICs of one command: one, or one for each file of a directory, which then share the frames by destination. */
public final class Fleet {
    private record Place(Stage stage, Fep fep) {}

    private final List<Host> hosts = new ArrayList<>();
    private final boolean fromDirectory;

    /** @param listeners gives the listener for each configuration file */
    public Fleet(Path config, Function<Path, ControlListener> listeners) {
        fromDirectory = Files.isDirectory(config);
        for (Path file : fromDirectory ? configurationsIn(config) : List.of(config)) {
            hosts.add(Host.load(file, listeners.apply(file)));
        }
    }

    public Fleet(Path config) {
        this(config, file -> (caller, call, subject, refusal) -> {});
    }

    public List<Host> hosts() {
        return hosts;
    }

    /** Whether outputs need a column for the device. */
    public boolean isFromDirectory() {
        return fromDirectory;
    }

    /** The configurations and key files, and then these. */
    public List<Path> filesReadAnd(List<Path> others) {
        List<Path> files = new ArrayList<>(others);
        for (Host host : hosts) {
            files.addAll(host.filesRead());
        }
        return files;
    }

    /** Steers every frame, with no transport. */
    public void steer(FrameSource source, List<Observer> observers, int threads) {
        if (fromDirectory) {
            run(source, host -> Stage.steering(host, observers));
            return;
        }
        try (Stage stage = Stage.steering(hosts.get(0), observers)) {
            Pipeline.run(source, stage, threads);
        }
    }

    /** Runs every frame through its host's stage, on this thread. */
    public void run(FrameSource source, Function<Host, Stage> stageOf) {
        List<Stage> stages = hosts.stream().map(stageOf).toList();
        try {
            if (fromDirectory) {
                share(source, stages);
            } else {
                source.forEach(chunk -> stages.get(0).process(chunk.decisions()));
            }
        } finally {
            stages.forEach(Stage::close);
        }
    }

    private static long addressKey(long high, long low) {
        return high * 0x9E37_79B9_7F4A_7C15L + low;
    }

    private static void share(FrameSource source, List<Stage> stages) {
        Long2ObjectHashMap<List<Place>> byAddress = index(stages);
        Envelope envelope = new Envelope(Encapsulation.DEFAULT);
        source.forEach(chunk -> {
            FrameBatch batch = chunk.batch();
            for (int frame = 0; frame < batch.size(); frame++) {
                Envelope.Outcome outcome = batch.parse(frame, envelope);
                Place place = null;
                if (outcome == Envelope.Outcome.UET || outcome == Envelope.Outcome.OTHER_IP) {
                    place = find(
                            byAddress,
                            envelope.destinationHigh(),
                            envelope.destinationLow(),
                            envelope.vlans(),
                            Arrival.port(batch.arrival(frame)));
                    place = place != null
                            ? place
                            : find(
                                    byAddress,
                                    envelope.sourceHigh(),
                                    envelope.sourceLow(),
                                    envelope.vlans(),
                                    Arrival.port(batch.arrival(frame)));
                }
                int arrival = batch.arrival(frame);
                if (place != null && Arrival.port(arrival) != 0) {
                    // A mirror's port says nothing about the NIC's.
                    batch.replace(
                            frame,
                            batch.offset(frame),
                            batch.capturedLength(frame),
                            batch.wireLength(frame),
                            Arrival.of(place.fep.port(), Arrival.linkType(arrival), Arrival.restoredVlan(arrival)));
                }
                (place != null ? place.stage : stages.get(0)).process(chunk.decisions(), frame, frame + 1);
            }
        });
    }

    /** The FEP with this address that fits best: with these tags, and then on this port. */
    private static @Nullable Place find(
            Long2ObjectHashMap<List<Place>> byAddress, long high, long low, int vlans, int port) {
        List<Place> places = byAddress.getOrDefault(addressKey(high, low), List.of());
        Place best = null;
        int bestFit = -1;
        for (int i = 0; i < places.size(); i++) {
            Fep fep = places.get(i).fep;
            int fit = (fep.vlans() == vlans ? 2 : 0) + (fep.port() == port ? 1 : 0);
            if (fep.ip().high() == high && fep.ip().low() == low && fit > bestFit) {
                best = places.get(i);
                bestFit = fit;
            }
        }
        return best;
    }

    private static Long2ObjectHashMap<List<Place>> index(List<Stage> stages) {
        Long2ObjectHashMap<List<Place>> byAddress = new Long2ObjectHashMap<>();
        for (Stage stage : stages) {
            for (Fep fep : stage.host().device().settings().feps()) {
                List<Place> places = byAddress.computeIfAbsent(
                        addressKey(fep.ip().high(), fep.ip().low()), (long unused) -> new ArrayList<>());
                for (Place other : places) {
                    if (other.stage != stage && other.fep.ip().equals(fep.ip()) && other.fep.vlans() == fep.vlans()) {
                        throw new BadInputException(stage.host().placeOf(fep) + ": EEXIST: "
                                + other.stage.host().file() + " has a FEP with the same address and tags");
                    }
                }
                places.add(new Place(stage, fep));
            }
        }
        return byAddress;
    }

    private static List<Path> configurationsIn(Path directory) {
        try (Stream<Path> listing = Files.list(directory)) {
            List<Path> files = listing.filter(
                            file -> String.valueOf(file.getFileName()).matches("[^.].*\\.ya?ml"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new BadInputException(directory + ": ENOENT: it holds no .yaml file");
            }
            return files;
        } catch (IOException e) {
            throw new BadInputException(directory, e);
        }
    }
}
