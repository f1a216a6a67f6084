/** What the other packages share: units, scenes and timer ids. */
@NullMarked
package et.demo.unit;

import org.jspecify.annotations.NullMarked;
