package org.uetmodel.emu.replay;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.emu.config.Host;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Text;

/** Selects outcomes by terms such as {@code refuse}, {@code bad_crc}, {@code job=train} or {@code queue=rank0/rx}. */
public final class Filter {
    public static final Filter ALL = new Filter(List.of());

    private final Set<Reason> reasons = EnumSet.noneOf(Reason.class);
    private final Set<String> jobs = new HashSet<>();
    private final Set<String> queues = new HashSet<>();

    /** An outcome must match one term of each kind that is given; verdicts and reasons are one kind. */
    public Filter(List<String> terms) {
        for (String term : terms) {
            if (term.startsWith("job=")) {
                jobs.add(term.substring("job=".length()));
            } else if (term.startsWith("queue=")) {
                queues.add(term.substring("queue=".length()));
            } else {
                for (String word : term.replaceFirst("^(verdict|reason)=", "").split(",", -1)) {
                    addReasons(word);
                }
            }
        }
    }

    public boolean matches(Outcome outcome) {
        return (reasons.isEmpty() || reasons.contains(outcome.reason()))
                && (jobs.isEmpty() || jobs.contains(outcome.job()))
                && (queues.isEmpty() || queues.contains(outcome.queue()));
    }

    /** A misspelt name would otherwise select nothing, and look like a clean result. */
    public void requireKnownNames(List<Host> hosts) {
        requireKnown("job", jobs, hosts, Host::jobNames);
        requireKnown("queue", queues, hosts, Host::queueNames);
    }

    private static void requireKnown(
            String kind, Set<String> wanted, List<Host> hosts, Function<Host, Set<String>> names) {
        for (String name : wanted) {
            Set<String> known =
                    hosts.stream().flatMap(host -> names.apply(host).stream()).collect(Collectors.toSet());
            if (!known.contains(name)) {
                throw new BadInputException(
                        "ENOENT: there is no " + kind + " named '" + name + "'" + Text.suggestion(name, known));
            }
        }
    }

    private void addReasons(String word) {
        Set<String> known = new TreeSet<>();
        for (Reason reason : Reason.values()) {
            known.addAll(List.of(reason.label(), reason.verdict().label()));
            if (word.equals(reason.label()) || word.equals(reason.verdict().label())) {
                reasons.add(reason);
            }
        }
        if (!known.contains(word)) {
            throw new BadInputException(
                    "'" + word + "' is no verdict, reason, job=NAME or queue=NAME" + Text.suggestion(word, known));
        }
    }
}
