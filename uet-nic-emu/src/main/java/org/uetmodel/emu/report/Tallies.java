package org.uetmodel.emu.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.agrona.collections.Long2ObjectHashMap;
import org.uetmodel.core.steering.Decisions;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.verbs.Inventory;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.inspect.Explanation;
import org.uetmodel.emu.pipeline.Observer;
import org.uetmodel.emu.replay.Outcome;
import org.uetmodel.emu.replay.PerOutcome;
import org.uetmodel.emu.replay.Summary;

/** Gathers what the report shows, in memory that grows with the configuration and not with the capture. */
final class Tallies implements Observer {
    private static final int EXPLAINED_PER_REASON = 2;

    private record Candidate(Labels labels, FlowDiagram.Flow flow) {}

    /** What is known of one outcome under the present tables. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Known(List<Candidate> endpoints, long[] jobReasons) {}

    final Timeline timeline = new Timeline();
    final Map<List<String>, FlowDiagram.Flow> flows = new LinkedHashMap<>();
    final Map<String, long[]> reasonsByJob = new HashMap<>();
    final Map<Reason, List<Explanation>> explanations = new EnumMap<>(Reason.class);

    private final boolean withDevice;
    private final Map<Host, Long2ObjectHashMap<Known>> known = new HashMap<>();
    private final Map<Host, Map<String, List<Inventory.EndpointInfo>>> endpointsByQueue = new HashMap<>();

    Tallies(boolean withDevice) {
        this.withDevice = withDevice;
    }

    String qualified(String device, String name) {
        return withDevice ? device + ": " + name : name;
    }

    @Override
    public void observe(Host host, Decisions decisions, int from, int to) {
        Long2ObjectHashMap<Known> ofHost = known.computeIfAbsent(host, unused -> new Long2ObjectHashMap<>());
        for (int frame = from; frame < to; frame++) {
            Reason reason = decisions.reason(frame);
            timeline.add(decisions.batch().timestampNanos(frame), reason.verdict());
            long key = PerOutcome.keyOf(decisions, frame);
            Known outcome = ofHost.get(key);
            if (outcome == null) {
                outcome = learn(host, Outcome.of(host, decisions, frame));
                ofHost.put(key, outcome);
            }
            outcome.jobReasons[reason.ordinal()]++;
            if (reason == Reason.OK) {
                countFlow(outcome.endpoints, decisions.pidOnFep(frame), decisions.resourceIndex(frame));
            } else if (Summary.isFailure(reason)
                    && explanations
                                    .computeIfAbsent(reason, unused -> new ArrayList<>())
                                    .size()
                            < EXPLAINED_PER_REASON) {
                requireNonNull(explanations.get(reason)).add(Explanation.of(host, decisions, frame));
            }
        }
    }

    @Override
    public void tablesChanged(Host host) {
        known.remove(host);
        endpointsByQueue.remove(host);
    }

    private static void countFlow(List<Candidate> endpoints, int pidOnFep, int index) {
        for (int i = 0; i < endpoints.size(); i++) {
            if (endpoints.get(i).labels.contains(pidOnFep, index)) {
                endpoints.get(i).flow.packets++;
                return;
            }
        }
    }

    private Known learn(Host host, Outcome outcome) {
        String job = qualified(host.name(), outcome.job().isEmpty() ? "(no job)" : outcome.job());
        List<Inventory.EndpointInfo> feeding = outcome.queue().isEmpty()
                ? List.of()
                : endpointsByQueue
                        .computeIfAbsent(
                                host,
                                key -> key.device().inventory().processes().stream()
                                        .flatMap(process -> process.endpoints().stream())
                                        .collect(Collectors.groupingBy(Inventory.EndpointInfo::queue)))
                        .getOrDefault(outcome.queue(), List.of());
        List<Candidate> endpoints = feeding.stream()
                .filter(endpoint -> endpoint.anyJob()
                        || endpoint.anonymous()
                        || endpoint.jobs().contains(outcome.job()))
                .map(endpoint -> new Candidate(
                        endpoint.labels(),
                        flows.computeIfAbsent(
                                List.of(
                                        job,
                                        (endpoint.absolute() ? "absolute " : "") + endpoint.labels(),
                                        qualified(host.name(), outcome.queue())),
                                FlowDiagram.Flow::new)))
                .toList();
        return new Known(endpoints, reasonsByJob.computeIfAbsent(job, unused -> new long[Reason.values().length]));
    }
}
