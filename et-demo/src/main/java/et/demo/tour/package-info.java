/** Tells the story of a small game server, made of the packages beside this one. */
@NullMarked
package et.demo.tour;

import org.jspecify.annotations.NullMarked;
