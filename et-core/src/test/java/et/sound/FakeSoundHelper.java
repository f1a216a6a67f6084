package et.sound;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Makes no noise, and writes down what it is told. An asset is its own name, and loads at once unless delayed. */
final class FakeSoundHelper implements SoundHelper {
    final List<String> calls = new ArrayList<>();
    final List<Object> loaded = new ArrayList<>();
    final List<Object> released = new ArrayList<>();
    private final List<Agent> agents = new ArrayList<>();
    private final Map<String, CompletableFuture<Object>> delayed = new HashMap<>();

    CompletableFuture<Object> delay(String assetName) {
        return delayed.computeIfAbsent(assetName, name -> new CompletableFuture<>());
    }

    List<Object> playing() {
        return agents.stream()
                .filter(agent -> agent.asset != null)
                .map(agent -> agent.asset)
                .toList();
    }

    Agent agentOf(String assetName) {
        return agents.stream()
                .filter(agent -> assetName.equals(agent.asset))
                .findFirst()
                .orElseThrow();
    }

    void finish(String assetName) {
        agentOf(assetName).asset = null;
    }

    @Override
    public CompletionStage<?> loadSoundAsset(String assetName) {
        if (assetName.equals("unloadable")) {
            throw new IllegalStateException("the engine is off");
        }
        loaded.add(assetName);
        return delayed.getOrDefault(assetName, CompletableFuture.completedFuture(assetName));
    }

    @Override
    public void releaseSoundAsset(Object soundAsset) {
        released.add(soundAsset);
        breakOver(soundAsset, "release");
    }

    @Override
    public SoundAgentHelper createSoundAgentHelper(String groupName) {
        var agent = new Agent();
        agents.add(agent);
        return agent;
    }

    private static void breakOver(Object asset, String call) {
        if (("breaks " + call).equals(asset)) {
            throw new IllegalStateException(call + " is broken");
        }
    }

    final class Agent implements SoundAgentHelper {
        Object asset;
        PlaySoundParams params;

        @Override
        public void play(Object soundAsset, PlaySoundParams startParams) {
            if (asset != null) {
                throw new AssertionError(soundAsset + " was started over " + asset);
            }
            if (soundAsset.equals("unplayable")) {
                throw new IllegalStateException("the engine has no channel");
            }
            asset = soundAsset;
            params = startParams;
        }

        @Override
        public void stop(Duration fadeOut) {
            calls.add("stop " + asset + " " + fadeOut.toMillis());
            if (fadeOut.isZero()) {
                Object stopped = asset;
                asset = null;
                breakOver(stopped, "stop");
            }
        }

        @Override
        public void pause(Duration fadeOut) {
            calls.add("pause " + asset + " " + fadeOut.toMillis());
        }

        @Override
        public void resume(Duration fadeIn) {
            calls.add("resume " + asset + " " + fadeIn.toMillis());
        }

        @Override
        public void setVolume(double volume) {
            params = params.withVolume(volume);
        }

        @Override
        public void setPitch(double pitch) {
            params = params.withPitch(pitch);
        }

        @Override
        public void setPan(double pan) {
            params = params.withPan(pan);
        }

        @Override
        public boolean isFinished() {
            breakOver(asset, "isFinished");
            return asset == null;
        }
    }
}
