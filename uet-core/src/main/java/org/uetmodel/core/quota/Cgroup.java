package org.uetmodel.core.quota;

import static org.uetmodel.core.Errno.EAGAIN;
import static org.uetmodel.core.Errno.EEXIST;
import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENODEV;
import static org.uetmodel.core.Errno.ENOENT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node of an rdma cgroup hierarchy, which any number of devices may share. One lock guards the hierarchy. */
public final class Cgroup {
    private static final int MAX_DEPTH = 64;

    private final @Nullable Cgroup parent;
    private final String path;
    /** The hierarchy's devices by name, and its lock. */
    private final Map<String, QuotaDevice> devices;

    private final Map<String, Cgroup> children = new TreeMap<>();
    private final Map<String, Usage[]> usageByDevice = new HashMap<>();

    private Cgroup(@Nullable Cgroup parent, String path, Map<String, QuotaDevice> devices) {
        this.parent = parent;
        this.path = path;
        this.devices = devices;
    }

    /** Starts a hierarchy. Its root has no limits. */
    public static Cgroup newRoot() {
        return new Cgroup(null, "/", new LinkedHashMap<>());
    }

    public String path() {
        return path;
    }

    /** Returns the cgroup at a path below this one, and makes any that are missing, as {@code mkdir -p} does. */
    public Cgroup descendant(String relativePath) {
        synchronized (devices) {
            if (relativePath.split("/", -1).length > MAX_DEPTH) {
                throw EINVAL.because("a cgroup path has at most " + MAX_DEPTH + " parts");
            }
            Cgroup at = this;
            for (String name : relativePath.split("/", -1)) {
                if (name.chars().anyMatch(Character::isISOControl) || name.equals(".") || name.equals("..")) {
                    throw EINVAL.because("a cgroup path cannot hold '" + name + "'");
                }
                at = name.isEmpty() ? at : at.child(name);
            }
            return at;
        }
    }

    /** Returns the cgroup at a path below this one, if it exists. */
    public Optional<Cgroup> find(String relativePath) {
        synchronized (devices) {
            Cgroup at = this;
            for (String name : relativePath.split("/", -1)) {
                at = at == null || name.isEmpty() ? at : at.children.get(name);
            }
            return Optional.ofNullable(at);
        }
    }

    /** This cgroup and all below it, parents first. */
    public List<Cgroup> subtree() {
        synchronized (devices) {
            List<Cgroup> all = new ArrayList<>(List.of(this));
            children.values().forEach(child -> all.addAll(child.subtree()));
            return all;
        }
    }

    public void register(QuotaDevice device) {
        synchronized (devices) {
            if (devices.putIfAbsent(device.name(), device) != null) {
                throw EEXIST.because("the hierarchy already has a device " + device.name());
            }
        }
    }

    /** Charges this cgroup and each above it for all the amounts, or throws EAGAIN and charges nothing. */
    public Charge charge(QuotaDevice device, Map<String, Integer> amountByType) {
        long[] amounts = new long[device.resourceTypes().size()];
        amountByType.forEach((type, amount) -> amounts[device.indexOf(type)] = amount);
        synchronized (devices) {
            if (!devices.containsKey(device.name())) {
                throw ENODEV.because(path + " is not in the hierarchy of " + device.name());
            }
            for (Cgroup level = this; level.parent != null; level = level.parent) {
                for (int type = 0; type < amounts.length; type++) {
                    Usage usage = level.usage(device)[type];
                    if (amounts[type] > 0 && usage.current + amounts[type] > usage.max) {
                        countRefusal(level, device, type);
                        throw EAGAIN.because("cgroup " + level.path + " allows " + usage.max + " "
                                + device.resourceTypes().get(type) + ", has " + usage.current + " and needs "
                                + amounts[type] + " more");
                    }
                }
            }
            for (int type = 0; type < amounts.length; type++) {
                uncharge(device, type, -amounts[type]);
            }
        }
        return new Charge(this, device, amounts);
    }

    /** Returns {@code rdma.max}, {@code rdma.current}, {@code rdma.peak}, {@code rdma.events} or {@code rdma.events.local}. */
    public String read(String file) {
        BiFunction<String, Usage, String> entry = switch (file) {
            case "rdma.max" -> (type, usage) -> type + "=" + (usage.max == Usage.UNLIMITED ? "max" : usage.max);
            case "rdma.current" -> (type, usage) -> type + "=" + usage.current;
            case "rdma.peak" -> (type, usage) -> type + "=" + usage.peak;
            case "rdma.events" -> (type, usage) -> events(type, usage.maxEvents, usage.failures);
            case "rdma.events.local" -> (type, usage) -> events(type, usage.localMaxEvents, usage.localFailures);
            default -> throw ENOENT.because("a cgroup has no file " + file);
        };
        requireNotRoot();
        StringBuilder text = new StringBuilder();
        synchronized (devices) {
            for (QuotaDevice device : devices.values()) {
                text.append(device.name());
                for (int type = 0; type < device.resourceTypes().size(); type++) {
                    text.append(' ').append(entry.apply(device.resourceTypes().get(type), usage(device)[type]));
                }
                text.append('\n');
            }
        }
        return text.toString();
    }

    /** Writes a line such as {@code uet0 hca_handle=2 hca_object=max} to {@code rdma.max}. Nothing is reclaimed. */
    public void writeMax(String line) {
        requireNotRoot();
        List<String> words = List.of(line.strip().split("\\s+", -1));
        synchronized (devices) {
            QuotaDevice device = devices.get(words.get(0));
            if (device == null) {
                throw ENODEV.because("there is no device '" + words.get(0) + "'");
            }
            Map<Integer, Long> limits = new HashMap<>();
            for (String word : words.subList(1, words.size())) {
                String[] pair = word.split("=", 2);
                limits.put(device.indexOf(pair[0]), parseLimit(pair.length == 2 ? pair[1] : ""));
            }
            limits.forEach((type, limit) -> usage(device)[type].max = limit);
        }
    }

    void uncharge(QuotaDevice device, int type, long amount) {
        synchronized (devices) {
            for (Cgroup level = this; level.parent != null; level = level.parent) {
                Usage usage = level.usage(device)[type];
                usage.current -= amount;
                usage.peak = Math.max(usage.peak, usage.current);
            }
        }
    }

    private Cgroup child(String name) {
        return children.computeIfAbsent(
                name, unused -> new Cgroup(this, (parent == null ? "" : path) + "/" + name, devices));
    }

    private void countRefusal(Cgroup limiting, QuotaDevice device, int type) {
        usage(device)[type].localFailures++;
        limiting.usage(device)[type].localMaxEvents++;
        for (Cgroup level = this; level.parent != null; level = level.parent) {
            level.usage(device)[type].failures++;
        }
        for (Cgroup level = limiting; level.parent != null; level = level.parent) {
            level.usage(device)[type].maxEvents++;
        }
    }

    private Usage[] usage(QuotaDevice device) {
        return usageByDevice.computeIfAbsent(
                device.name(),
                unused -> Stream.generate(Usage::new)
                        .limit(device.resourceTypes().size())
                        .toArray(Usage[]::new));
    }

    private void requireNotRoot() {
        if (parent == null) {
            throw ENOENT.because("the root cgroup has no rdma files");
        }
    }

    private static String events(String type, long max, long failures) {
        return type + ".max=" + max + " " + type + ".alloc_fail=" + failures;
    }

    private static long parseLimit(String text) {
        if (text.equals("max")) {
            return Usage.UNLIMITED;
        }
        if (!text.matches("\\d{1,10}") || Long.parseLong(text) > Usage.UNLIMITED) {
            throw EINVAL.because("a limit is max or a number up to " + Usage.UNLIMITED + ", not '" + text + "'");
        }
        return Long.parseLong(text);
    }
}
