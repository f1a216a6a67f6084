/** Areas of interest: on the server, a move decides who sees whom. */
@NullMarked
package et.demo.aoi;

import org.jspecify.annotations.NullMarked;
