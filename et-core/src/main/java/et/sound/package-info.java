/**
 * Sound groups, agents and priorities.
 *
 * <p>{@link et.sound.SoundManager} decides what plays and knows nothing of audio. A {@link et.sound.SoundHelper} makes
 * the noise: {@link et.sound.JavaSoundHelper}, or one that the host writes for its own engine.
 */
@NullMarked
package et.sound;

import org.jspecify.annotations.NullMarked;
