package org.uetmodel.core.tables;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.uetmodel.wire.IpPrefix;

/**
 * Where a JobID means one job.
 *
 * @param feps the FEPs that take part; empty for all
 * @param remotes the sources that take part; empty for all
 */
public record Scope(List<Fep> feps, List<IpPrefix> remotes) {
    public static final Scope DEVICE = new Scope(List.of(), List.of());

    public Scope {
        feps = List.copyOf(new LinkedHashSet<>(feps));
        remotes = List.copyOf(remotes);
    }

    public static Scope of(Fep... feps) {
        return new Scope(List.of(feps), List.of());
    }

    public Scope from(String... prefixes) {
        return new Scope(feps, Stream.of(prefixes).map(IpPrefix::parse).toList());
    }

    /** The sources of one address family. */
    public List<IpPrefix> remotes(boolean v6) {
        if (remotes.isEmpty()) {
            return List.of(IpPrefix.all(v6));
        }
        return remotes.stream().filter(prefix -> prefix.first().v6() == v6).toList();
    }
}
