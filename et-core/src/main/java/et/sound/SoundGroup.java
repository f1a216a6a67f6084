package et.sound;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sounds of one kind, such as music, which share a volume, a mute and a fixed number of agents. It belongs to the
 * world's thread.
 */
public final class SoundGroup {
    private final String name;
    private final Playback playback;

    private final List<SoundAgent> agents = new ArrayList<>();

    /** The same agents, ordered by when each last started a sound. */
    private final List<SoundAgent> oldestFirst = new ArrayList<>();

    private double volume = 1;
    private boolean mute;
    private boolean avoidBeingReplacedBySamePriority;

    SoundGroup(String name, Playback playback) {
        this.name = name;
        this.playback = playback;
    }

    /** The name that {@code playSound} takes. */
    public String name() {
        return name;
    }

    /** Its agents, whose number caps its simultaneous sounds. */
    public List<SoundAgent> soundAgents() {
        return Collections.unmodifiableList(agents);
    }

    /** What each sound's volume is multiplied by. It starts at 1. */
    public double volume() {
        return volume;
    }

    /** Sets the volume, 0 to 1, for the sounds that are playing too. */
    public void setVolume(double volume) {
        playback.checkUsable();
        this.volume = Arguments.within(0, 1, volume, "volume");
        agents.forEach(SoundAgent::refreshVolume);
    }

    /** Whether all its sounds are silent. They still run their course. */
    public boolean isMute() {
        return mute;
    }

    /** Sets the mute, for the sounds that are playing too. The volume is kept. */
    public void setMute(boolean mute) {
        playback.checkUsable();
        this.mute = mute;
        agents.forEach(SoundAgent::refreshVolume);
    }

    /** Whether a sound keeps its agent against a newcomer of equal priority. It starts false. */
    public boolean avoidsBeingReplacedBySamePriority() {
        return avoidBeingReplacedBySamePriority;
    }

    /** Sets whether a newcomer of equal priority is ignored, instead of replacing the oldest sound. */
    public void setAvoidBeingReplacedBySamePriority(boolean avoid) {
        playback.checkUsable();
        avoidBeingReplacedBySamePriority = avoid;
    }

    void addAgent(SoundAgentHelper helper) {
        var agent = new SoundAgent(this, helper);
        agents.add(agent);
        oldestFirst.add(agent);
    }

    /** A free agent, else the one whose sound must give way to this priority, else null. */
    @Nullable
    SoundAgent agentFor(int priority) {
        SoundAgent weakest = null;
        int lowest = 0;
        for (SoundAgent agent : oldestFirst) {
            Sound sound = agent.sound;
            if (sound == null) {
                return agent;
            }
            if (weakest == null || sound.params.priority() < lowest) {
                weakest = agent;
                lowest = sound.params.priority();
            }
        }
        boolean givesWay = lowest < priority || (lowest == priority && !avoidBeingReplacedBySamePriority);
        return givesWay ? weakest : null;
    }

    void assign(SoundAgent agent, Sound sound) {
        agent.sound = sound;
        sound.agent = agent;
        oldestFirst.remove(agent);
        oldestFirst.add(agent);
    }

    double finalVolume(PlaySoundParams params) {
        return mute || params.mute() ? 0 : volume * params.volume();
    }
}
