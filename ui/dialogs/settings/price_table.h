#pragma once

#include "settings/settings_file.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace headroom {

/// Fields for the user's own prices of each instance type, with the list price beside it.
class PriceTable : public QWidget {
    Q_OBJECT
public:
    /// It has a row for each of `types` and of `own`, and more can be added.
    PriceTable(const Strings& types, const Prices& own);

    /// Those that are filled in.
    Result<Prices> prices() const;

Q_SIGNALS:
    void changed();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct PriceRow {
        std::string type;
        QLineEdit* onDemand = nullptr;
        QLineEdit* spot = nullptr;
    };

    const PriceRow& rowFor(const std::string& type);
    void addTyped();

    QGridLayout* m_grid;
    QLineEdit* m_newType;
    std::vector<PriceRow> m_rows;
};

} // namespace headroom
