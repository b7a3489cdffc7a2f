package org.uetmodel.core.verbs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.uetmodel.core.Errno.EADDRINUSE;
import static org.uetmodel.core.Errno.EEXIST;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.uetmodel.core.Errno;
import org.uetmodel.core.Rig;
import org.uetmodel.core.steering.Reason;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Labels;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Scope;
import org.uetmodel.core.tables.Space;
import org.uetmodel.wire.FrameWriter;
import org.uetmodel.wire.IpAddress;
import org.uetmodel.wire.IpPrefix;
import org.uetmodel.wire.Opcode;
import org.uetmodel.wire.RequestBuilder;

/** Random control calls and packets, against a model made of plain maps. Each seed is one run. */
class ModelPropertyTest {
    private static final List<Fep> FEPS = List.of(Rig.A, Rig.B);
    private static final int HANDLE_SDI = 0x80_0000;

    /** @param net the one source network in its scope, or -1 for all */
    private record ModelJob(JobHandle handle, int jobId, List<Fep> feps, int net, int sdi) {}

    private record Label(ModelJob job, Fep fep, int pid, int index, Space space) {}

    private record Target(Rig.User user, Endpoint endpoint, Set<ModelJob> allowed, boolean anonymous) {}

    private record RegionName(Rig.User user, long key) {}

    private record KeyedHandle(Rig.User user, int net) {}

    private final Rig rig = new Rig();
    private final List<ModelJob> jobs = new ArrayList<>();
    private final List<Rig.User> users = new ArrayList<>();
    private final Map<Label, Target> labels = new LinkedHashMap<>();
    private final Map<RegionName, ModelJob> regions = new HashMap<>();
    private final Map<Integer, KeyedHandle> handles = new HashMap<>();
    private final Map<Integer, JobKeyHandle> keys = new HashMap<>();
    private final Set<List<Integer>> spentKeys = new HashSet<>();
    private final Set<Reason> seen = EnumSet.noneOf(Reason.class);
    private SplittableRandom random;
    private int names;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void theNicAgreesWithTheModelAndChargesReturnToZero(long seed) {
        random = new SplittableRandom(seed);
        for (int sdi = 1; sdi <= 2; sdi++) {
            keys.put(sdi, rig.admin.createJobKey("k" + sdi, Rig.testKey(sdi), Rig.material(sdi), null));
        }
        for (int step = 0; step < 8000; step++) {
            int choice = random.nextInt(400);
            if (users.size() < 3) {
                users.add(rig.user("p" + names++));
            } else if (jobs.isEmpty() || choice < 12) {
                launch();
            } else if (choice < 90) {
                addEndpoint(pick(users), pick(jobs));
            } else if (choice < 110) {
                addRegion(pick(users), pick(jobs));
            } else if (choice < 112) {
                addHandle(pick(users));
            } else if (choice < 118) {
                remove(choice - 112);
            } else {
                sendPacket();
            }
        }
        users.forEach(user -> user.context().close());
        assertEquals("uet0 hca_handle=0 hca_object=0\n", rig.cgroup.read("rdma.current"));
        assertTrue(seen.size() >= 10 && seen.contains(Reason.OK), seen::toString);
    }

    private void launch() {
        int jobId = random.nextInt(3);
        List<Fep> feps = random.nextBoolean() ? FEPS : List.of(pick(FEPS));
        int net = random.nextInt(3) - 1;
        int sdi = Math.max(0, random.nextInt(5) - 2);
        boolean clash = spentKeys.contains(List.of(jobId, sdi))
                || jobs.stream()
                        .anyMatch(job -> job.jobId == jobId
                                && !Collections.disjoint(job.feps, feps)
                                && (job.net < 0 || net < 0 || job.net == net));
        Scope scope = new Scope(feps, net < 0 ? List.of() : List.of(IpPrefix.parse("10." + (net + 1) + ".0.0/16")));
        attempt(
                clash,
                EEXIST,
                () -> jobs.add(new ModelJob(
                        rig.admin.createJob(new JobSpec("j" + names++, jobId, scope, keys.get(sdi), 0)),
                        jobId,
                        feps,
                        net,
                        sdi)));
    }

    private void addEndpoint(Rig.User user, ModelJob job) {
        boolean absolute = random.nextInt(3) == 0;
        Range indices = new Range(random.nextInt(2), 1 + random.nextInt(2));
        Labels wanted = new Labels(
                Range.of(random.nextInt(3)),
                indices,
                random.nextBoolean() ? Set.of(Space.values()) : Set.of(pick(List.of(Space.values()))));
        List<Label> all = new ArrayList<>();
        for (Fep fep : absolute ? FEPS : job.feps) {
            for (int index = indices.first(); index <= indices.last(); index++) {
                for (Space space : wanted.spaces()) {
                    all.add(new Label(absolute ? null : job, fep, wanted.pids().first(), index, space));
                }
            }
        }
        boolean taken = all.stream()
                .anyMatch(label ->
                        labels.containsKey(label) || ownersOfPid(label).anyMatch(owner -> !owner.equals(user)));
        boolean anonymous = random.nextBoolean();
        Jkey jkey = user.join(job.handle);
        rig.admin.grantPids(user.context(), wanted.pids());
        attempt(taken, EADDRINUSE, () -> {
            Endpoint endpoint = user.domain()
                    .createEndpoint(
                            absolute
                                    ? EndpointSpec.absolute(
                                            new Allow(List.of(jkey), false, anonymous), wanted, user.queue())
                                    : EndpointSpec.relative(jkey, wanted, user.queue()));
            all.forEach(label -> labels.put(label, new Target(user, endpoint, Set.of(job), anonymous)));
        });
    }

    private void addRegion(Rig.User user, ModelJob job) {
        RegionName name = new RegionName(user, random.nextInt(2));
        attempt(regions.containsKey(name), EEXIST, () -> {
            user.domain().createRegion(RegionSpec.of(name.key, user.join(job.handle), new UnsafeBuffer(new byte[8])));
            regions.put(name, job);
        });
    }

    private void addHandle(Rig.User user) {
        int sdi = HANDLE_SDI + random.nextInt(2);
        int net = random.nextInt(2);
        rig.admin.grantSdi(user.context(), sdi);
        attempt(handles.containsKey(sdi), EEXIST, () -> {
            user.domain()
                    .createHandle(
                            "h" + names++,
                            IpAddress.parse(source(net)),
                            List.of(),
                            Rig.testKey(sdi),
                            Rig.material(sdi),
                            null);
            handles.put(sdi, new KeyedHandle(user, net));
        });
    }

    private void remove(int what) {
        if (what == 0) {
            Rig.User user = users.remove(random.nextInt(users.size()));
            user.context().close();
            labels.values().removeIf(target -> target.user.equals(user));
            regions.keySet().removeIf(name -> name.user.equals(user));
            handles.values().removeIf(handle -> handle.user.equals(user));
        } else if (what <= 2) {
            ModelJob job = jobs.remove(random.nextInt(jobs.size()));
            job.handle.revoke();
            labels.keySet().removeIf(label -> job.equals(label.job));
            regions.values().removeIf(job::equals);
            if (job.sdi != 0) {
                spentKeys.add(List.of(job.jobId, job.sdi));
            }
        } else if (!labels.isEmpty()) {
            Endpoint endpoint = pick(List.copyOf(labels.values())).endpoint;
            endpoint.close();
            labels.values().removeIf(target -> target.endpoint == endpoint);
        }
    }

    private void sendPacket() {
        Fep fep = pick(FEPS);
        int net = random.nextInt(2);
        int jobId = random.nextInt(4);
        int sdi = pick(List.of(0, 0, 0, 0, 1, 2, HANDLE_SDI, HANDLE_SDI + 1));
        boolean relative = random.nextInt(3) > 0;
        long key = random.nextInt(2);
        Opcode opcode = pick(List.of(Opcode.SEND, Opcode.TAGGED_SEND, Opcode.WRITE));
        ModelJob job = jobs.stream()
                .filter(j -> j.jobId == jobId && j.feps.contains(fep) && (j.net < 0 || j.net == net))
                .findAny()
                .orElse(null);
        Label label = new Label(relative ? job : null, fep, random.nextInt(3), random.nextInt(3), Space.of(opcode));

        Reason expected = sdi >= HANDLE_SDI && !handles.containsKey(sdi)
                ? Reason.UNKNOWN_SDI
                : relative && job == null
                        ? (jobs.stream().anyMatch(j -> j.jobId == jobId) ? Reason.JOB_OUT_OF_SCOPE : Reason.UNKNOWN_JOB)
                        : expect(job, label, sdi, net, key);
        RequestBuilder request = new RequestBuilder()
                .address(relative, jobId, label.pid, label.index)
                .opcode(opcode)
                .memory(key, 0);
        FrameWriter writer = Rig.writer(fep, source(net));
        assertEquals(
                expected,
                rig.receive(
                        sdi == 0
                                ? request.toFrame(writer)
                                : Rig.sealed(request, writer, Rig.testKey(sdi), Rig.material(sdi))));
        seen.add(expected);
        for (Rig.User user : users) {
            boolean gets = expected == Reason.OK && labels.get(label).user.equals(user);
            assertEquals(gets ? List.of(job == null ? "" : job.handle.name()) : List.of(), user.poll());
        }
    }

    private Reason expect(ModelJob job, Label label, int sdi, int net, long key) {
        int jobSdi = job == null ? 0 : job.sdi;
        Target target = labels.get(label);
        if (jobSdi != 0 && sdi == 0) {
            return Reason.KEY_REQUIRED;
        } else if (sdi != jobSdi && (jobSdi != 0 || sdi < HANDLE_SDI)) {
            return Reason.KEY_MISMATCH;
        } else if (target == null) {
            return ownersOfPid(label).findAny().isEmpty() ? Reason.UNKNOWN_PID : Reason.UNKNOWN_INDEX;
        } else if (label.job == null && !(job == null ? target.anonymous : target.allowed.contains(job))) {
            return Reason.JOB_NOT_ALLOWED;
        } else if (sdi >= HANDLE_SDI && !handles.get(sdi).equals(new KeyedHandle(target.user, net))) {
            return Reason.HANDLE_MISMATCH;
        } else if (sdi == 0 && handles.containsValue(new KeyedHandle(target.user, net))) {
            return Reason.HANDLE_KEY_REQUIRED;
        }
        return label.space == Space.RMA && (job == null || !job.equals(regions.get(new RegionName(target.user, key))))
                ? Reason.BAD_MKEY
                : Reason.OK;
    }

    private Stream<Rig.User> ownersOfPid(Label like) {
        return labels.entrySet().stream()
                .filter(e -> Objects.equals(e.getKey().job, like.job)
                        && e.getKey().fep.equals(like.fep)
                        && e.getKey().pid == like.pid)
                .map(e -> e.getValue().user);
    }

    private static void attempt(boolean refused, Errno errno, Runnable call) {
        if (refused) {
            Rig.assertErrno(errno, call::run);
        } else {
            call.run();
        }
    }

    private static String source(int net) {
        return "10." + (net + 1) + ".0.1";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
