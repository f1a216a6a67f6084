package shop;

import org.springframework.stereotype.Component;

@Component
class Ledger {
    private int damage;

    void add(int amount) {
        damage += amount;
    }

    int damage() {
        return damage;
    }
}
