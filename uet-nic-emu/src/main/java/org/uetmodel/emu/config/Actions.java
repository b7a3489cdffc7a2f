package org.uetmodel.emu.config;

import static org.uetmodel.core.Errno.EINVAL;
import static org.uetmodel.core.Errno.ENOENT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.uetmodel.core.tables.Fep;
import org.uetmodel.core.tables.Range;
import org.uetmodel.core.tables.Space;
import org.uetmodel.core.verbs.AddressHandle;
import org.uetmodel.core.verbs.Endpoint;
import org.uetmodel.core.verbs.Jkey;
import org.uetmodel.core.verbs.JobHandle;
import org.uetmodel.core.verbs.JobKeyHandle;
import org.uetmodel.core.verbs.KeyUpdate;
import org.uetmodel.security.KeySettings;

/** What an event does to a running host. */
final class Actions {
    private final Host host;

    Actions(Host host) {
        this.host = host;
    }

    void apply(Item event) {
        List<Item> actions = event.values().stream()
                .filter(entry -> !Keys.EVENT_TIMES.contains(entry.name()))
                .toList();
        if (actions.size() != 1) {
            throw event.error(EINVAL, "an event has exactly one of " + String.join(", ", Keys.EVENT_ACTIONS));
        }
        Item action = actions.get(0);
        action.blame(() -> {
            switch (action.name()) {
                case "revoke" -> revoke(action);
                case "exit" -> exit(action);
                case "set-key" -> setKey(action.mapping(Keys.SET_KEY));
                case "add" -> new Loader(host).add(action.mapping(Keys.ADD));
                case "grant" ->
                    new Loader(host)
                            .grant(
                                    action.mapping(Keys.GRANT).get("job"),
                                    action.get("to").nonEmptyList());
                case "allow" -> allow(action.mapping(Keys.ALLOW));
                case "set-generation" -> setGeneration(action.mapping(Keys.SET_GENERATION));
                case "add-to" -> loader(action.mapping(Keys.ADD_TO)).add(action);
                case "remove-from" -> removeFrom(action.mapping(Keys.REMOVE_FROM));
                default -> throw new IllegalStateException(action.name());
            }
        });
    }

    private void revoke(Item name) {
        JobHandle job = name.lookUp("job", host.jobs);
        job.revoke();
        host.jobs.remove(name.text());
        host.processes.values().forEach(process -> process.forget(name.text()));
        job.close();
    }

    private void exit(Item name) {
        name.lookUp("process", host.processes).context().close();
        host.processes.remove(name.text());
    }

    private void setKey(Item item) {
        if (item.find("process") == null) {
            JobKeyHandle key = item.get("name").lookUp("key", host.keys);
            update(item, key.settings(), key::update);
        } else {
            AddressHandle handle =
                    item.get("name").lookUp("handle", loader(item).process().handles);
            update(
                    item,
                    handle.keySettings().orElseThrow(() -> item.error(EINVAL, handle + " has no key")),
                    handle::updateKey);
        }
    }

    private void update(Item item, KeySettings old, Consumer<KeyUpdate> key) {
        try (KeySection changes = new KeySection(item, old, host.keyFiles)) {
            key.accept(new KeyUpdate(changes.settings, changes.materialByAn));
        }
    }

    private void allow(Item item) {
        ProcessLoader loader = loader(item);
        List<Endpoint> selected = select(loader, item);
        for (Endpoint endpoint : selected) {
            if (endpoint.countWithin(pids(item), indices(item)) != endpoint.countWithin(Range.ALL, Range.ALL)) {
                throw item.error(EINVAL, "this selects only a part of " + endpoint + ", which has one allow list");
            }
        }
        selected.forEach(endpoint -> endpoint.allow(loader.extend(endpoint.allow(), item.get("jobs"))));
    }

    private void setGeneration(Item item) {
        select(loader(item), item)
                .forEach(endpoint -> endpoint.setGeneration(
                        pids(item), indices(item), item.get("generation").integer()));
    }

    private void removeFrom(Item item) {
        ProcessLoader loader = loader(item);
        HostProcess process = loader.process();
        for (Item selector : item.list("endpoints")) {
            select(loader, selector.mapping(Keys.SELECTOR))
                    .forEach(endpoint -> endpoint.remove(pids(selector), indices(selector)));
        }
        process.endpoints.removeIf(endpoint -> !endpoint.isOpen());
        for (Item key : item.list("regions")) {
            process.region(key.number())
                    .orElseThrow(() -> key.error(ENOENT, "there is no region with key " + key.text()))
                    .close();
        }
        for (Item name : item.list("handles")) {
            name.lookUp("handle", process.handles).close();
            process.handles.remove(name.text());
        }
    }

    /** The process's endpoints that have labels in the selector: those of its job, or without one the absolute ones. */
    private List<Endpoint> select(ProcessLoader loader, Item selector) {
        Item job = selector.find("job");
        Jkey jkey = job == null ? null : loader.jkey(job);
        Set<Space> spaces = ProcessLoader.spaces(selector);
        List<Fep> named = host.namedFeps(selector);
        Set<Fep> feps = new HashSet<>(named.isEmpty() ? host.feps.values() : named);
        List<Endpoint> selected = new ArrayList<>();
        for (Endpoint endpoint : loader.process().endpoints()) {
            Set<Space> own = endpoint.spec().labels().spaces();
            if (endpoint.spec().jkey() != jkey
                    || Collections.disjoint(spaces, own)
                    || Collections.disjoint(feps, endpoint.feps())
                    || endpoint.countWithin(pids(selector), indices(selector)) == 0) {
                continue;
            }
            if (!spaces.containsAll(own) || !feps.containsAll(endpoint.feps())) {
                throw selector.error(
                        EINVAL, "this selects only some of the ops or FEPs of " + endpoint + ", which change together");
            }
            selected.add(endpoint);
        }
        if (selected.isEmpty()) {
            throw selector.error(
                    ENOENT,
                    loader.process().context().name() + " has no such " + (job == null ? "absolute " : "")
                            + "endpoint");
        }
        return selected;
    }

    private ProcessLoader loader(Item item) {
        return new ProcessLoader(host, item.get("process"));
    }

    private static Range pids(Item selector) {
        return selector.get("pid", Item::range, Range.ALL);
    }

    private static Range indices(Item selector) {
        return selector.get("index", Item::range, Range.ALL);
    }
}
