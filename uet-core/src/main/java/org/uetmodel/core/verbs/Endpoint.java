package org.uetmodel.core.verbs;

import static java.util.Objects.requireNonNull;
import static org.uetmodel.core.Errno.EADDRINUSE;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOENT;
import static org.uetmodel.core.Errno.EPERM;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.uetmodel.core.quota.QuotaDevice;
import org.uetmodel.core.tables.Admission;
import org.uetmodel.core.tables.EndpointEntry;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.LabelRow;
import org.uetmodel.core.tables.LabelTable;
import org.uetmodel.core.tables.LabelTables;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Tables;

/** On-wire labels that feed one queue. One object stands for a whole range, and parts of it can change or go. */
public final class Endpoint extends Resource {
    final ProtectionDomain domain;
    final EndpointSpec spec;
    /** By the position of the FEP. */
    final Map<Integer, LabelTable> labelTables;

    final EndpointEntry entry;
    private Allow allow = Allow.only();
    private int labelCount;

    private Endpoint(ProtectionDomain domain, EndpointSpec spec, Map<Integer, LabelTable> labelTables) {
        super(
                domain.owner,
                "endpoint",
                spec.labels().toString(),
                domain.owner.chargeObjects(spec.labels().count()));
        this.domain = domain;
        this.spec = spec;
        this.labelTables = labelTables;
        labelCount = spec.labels().count();
        entry = owner.device.tables.endpoints().add(slot -> new EndpointEntry(slot, owner.entry, domain.regions));
        pin(domain);
        pin(spec.queue());
        if (spec.jkey() != null) {
            pin(spec.jkey());
            spec.queue().feed(Allow.only(spec.jkey()), 1);
        }
        if (spec.allow() != null) {
            replaceAllow(spec.allow());
        }
        long cell = LabelRow.cell(entry.slot(), spec.queue().ring.slot(), spec.generation());
        for (LabelTable table : labelTables.values()) {
            table.fill(spec.labels(), cell);
        }
    }

    static Endpoint create(ProtectionDomain domain, EndpointSpec spec) {
        Context owner = domain.owner;
        Tables tables = owner.device.tables;
        spec.queue().requireOwner(owner);
        Range pids = spec.labels().pids();
        if (spec.jkey() != null) {
            spec.jkey().requireUsableIn(domain);
        } else if (owner.grantedPids.nextClearBit(pids.first()) <= pids.last()) {
            throw EPERM.because(owner.name() + " has no grant for absolute PIDonFEP "
                    + owner.grantedPids.nextClearBit(pids.first()));
        }
        if (spec.allow() != null) {
            spec.allow().jobs().forEach(jkey -> jkey.requireUsableIn(domain));
        }
        Map<Integer, LabelTable> labelTables = labelTables(tables, spec);
        labelTables.forEach((fep, table) -> requireVacant(owner, tables.feps().get(fep), table, spec.labels()));
        tables.endpoints().requireRoom();
        return new Endpoint(domain, spec, labelTables);
    }

    /** As in {@link Inventory.EndpointInfo} and in the tables. */
    public int slot() {
        return entry.slot();
    }

    public EndpointSpec spec() {
        return spec;
    }

    /** Whom an absolute endpoint admits now. */
    public Allow allow() {
        return allow;
    }

    /** The FEPs on which it listens. */
    public List<Fep> feps() {
        return labelTables.keySet().stream()
                .map(owner.device.tables.feps()::get)
                .toList();
    }

    /** How many of these labels it has now. */
    public int countWithin(Range pids, Range indices) {
        synchronized (owner.device) {
            int[] count = {0};
            visit(pids, indices, (pid, generation, first, last) -> count[0] += last - first + 1);
            return count[0];
        }
    }

    /** Replaces whom an absolute endpoint admits. */
    public void allow(Allow allow) {
        run("set_allow", () -> {
            if (spec.allow() == null) {
                throw EINVAL.because(this + " is relative, and admits only its job");
            }
            allow.jobs().forEach(jkey -> jkey.requireUsableIn(domain));
            replaceAllow(allow);
            owner.device.tables.accessRemoved();
        });
    }

    /** Sets the generation of those of its labels that lie in the ranges. */
    public void setGeneration(Range pids, Range indices, int generation) {
        run("set_generation", () -> {
            checkGeneration(generation);
            requireAny(pids, indices);
            replaceCells(
                    pids, indices, LabelRow.cell(entry.slot(), spec.queue().ring.slot(), generation));
        });
    }

    /** Removes those of its labels that lie in the ranges. The endpoint closes with its last label. */
    public void remove(Range pids, Range indices) {
        run("remove_labels", () -> {
            int count = requireAny(pids, indices);
            if (count == labelCount) {
                destroy();
                return;
            }
            replaceCells(pids, indices, LabelRow.VACANT);
            labelCount -= count;
            charge.release(QuotaDevice.HCA_OBJECT, count);
        });
    }

    /** Receives a run of indices at one PIDonFEP. */
    interface RunVisitor {
        void visit(int pidOnFep, int generation, int firstIndex, int lastIndex);
    }

    /** Visits the labels that it has now. They are the same on each of its FEPs and in each of its spaces. */
    void visit(Range pids, Range indices, RunVisitor visitor) {
        if (!isOpen() || !pids.overlaps(spec.labels().pids())) {
            return;
        }
        LabelTable table = labelTables.values().iterator().next();
        Labels labels = new Labels(
                pids.intersection(spec.labels().pids()),
                indices,
                Set.of(spec.labels().spaces().iterator().next()));
        for (int pid = labels.pids().first(); pid <= labels.pids().last(); pid++) {
            int pidOnFep = pid;
            table.visit(pid, labels, (cell, space, first, last) -> {
                if (LabelRow.endpointSlot(cell) == entry.slot()) {
                    visitor.visit(pidOnFep, LabelRow.generation(cell), first, last);
                }
            });
        }
    }

    static void checkGeneration(int generation) {
        if (generation < 0 || generation > 0xFF) {
            throw EINVAL.because("a generation is within 0-255");
        }
    }

    @Override
    void jobEnded(Jkey jkey) {
        if (spec.jkey() != null) {
            destroy();
        } else {
            replaceAllow(new Allow(
                    allow.jobs().stream().filter(other -> other != jkey).toList(), allow.anyJob(), allow.anonymous()));
        }
    }

    @Override
    void unpublish() {
        spec.queue().feed(spec.jkey() == null ? allow : Allow.only(spec.jkey()), -1);
        // An ended job's tables go as a whole.
        if (spec.jkey() == null || spec.jkey().job.entry().isLive()) {
            replaceCells(spec.labels().pids(), spec.labels().indices(), LabelRow.VACANT);
        }
        Tables tables = owner.device.tables;
        tables.retire(() -> tables.endpoints().free(entry.slot()));
    }

    private int requireAny(Range pids, Range indices) {
        int count = countWithin(pids, indices);
        if (count == 0) {
            throw ENOENT.because(this + " has no label within pid " + pids + " index " + indices);
        }
        return count;
    }

    private void replaceCells(Range pids, Range indices, long replacement) {
        Labels own = spec.labels();
        Labels labels = new Labels(pids.intersection(own.pids()), indices.intersection(own.indices()), own.spaces());
        for (LabelTable table : labelTables.values()) {
            table.rewrite(labels, cell -> LabelRow.endpointSlot(cell) == entry.slot() ? replacement : cell);
        }
        owner.device.tables.accessRemoved();
    }

    private void replaceAllow(Allow next) {
        allow.jobs().forEach(this::unpin);
        next.jobs().forEach(this::pin);
        spec.queue().feed(next, 1);
        spec.queue().feed(allow, -1);
        allow = next;
        entry.admit(new Admission(
                next.anyJob(),
                next.anonymous(),
                next.jobs().stream().map(jkey -> jkey.job.entry()).toList()));
    }

    private static Map<Integer, LabelTable> labelTables(Tables tables, EndpointSpec spec) {
        Jkey jkey = spec.jkey();
        if (jkey != null && spec.feps().isEmpty()) {
            return jkey.job.placed.tables();
        }
        Map<Integer, LabelTable> found = new LinkedHashMap<>();
        for (Fep fep : spec.feps().isEmpty() ? tables.feps().all() : spec.feps()) {
            int position = tables.feps().positionOf(fep);
            LabelTable table = jkey == null
                    ? tables.labelTables().get(LabelTables.absolute(position))
                    : jkey.job.placed.tables().get(position);
            if (table == null) {
                throw EINVAL.because("FEP " + fep.name() + " is outside the scope of job "
                        + requireNonNull(jkey).name());
            }
            found.put(position, table);
        }
        return found;
    }

    private static void requireVacant(Context owner, Fep fep, LabelTable table, Labels labels) {
        long[] checked = null;
        for (int pid = labels.pids().first(); pid <= labels.pids().last(); pid++) {
            long[] row = table.row(pid);
            if (row.length == 0 || row == checked) {
                continue;
            }
            checked = row;
            int pidOnFep = pid;
            if (owner.device.tables.endpoints().get(table.anyEndpointSlot(pid)).owner() != owner.entry) {
                throw EADDRINUSE.because("PIDonFEP " + pid + " on FEP " + fep.name() + " belongs to another process");
            }
            table.visit(pid, labels, (cell, space, first, last) -> {
                throw EADDRINUSE.because("pid " + pidOnFep + " index " + first + " on FEP " + fep.name()
                        + " already has an endpoint for " + space.label());
            });
        }
    }
}
