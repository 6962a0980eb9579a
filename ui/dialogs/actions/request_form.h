#pragma once

#include "actions/request.h"

#include <QWidget>

class QCheckBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace headroom {

/// The part of an action's dialog in which the user says what they want.
class RequestForm : public QWidget {
    Q_OBJECT
public:
    /// `verb` goes on the button that carries it out.
    RequestForm(std::string title, std::string verb);

    virtual Result<ActionRequest> request() const = 0;
    const std::string& title() const { return m_title; }
    const std::string& verb() const { return m_verb; }
    bool allowsSpill() const;

Q_SIGNALS:
    void changed();

protected:
    QFormLayout& rows() const { return *m_rows; }
    QLineEdit* addText(std::string_view label, std::string_view value, std::string_view example = "");
    /// With no value, it starts at "Unknown", below `least`.
    QSpinBox* addCount(std::string_view label, std::optional<int> value, int least, int most);
    QCheckBox* addSwitch(std::string_view text);

    void addSpillSwitch();
    void addGatewayFields();
    /// Fails until a route has been filled in.
    Result<GatewayAccess> gatewayAccess() const;

private:
    std::string m_title;
    std::string m_verb;
    QFormLayout* m_rows;
    QCheckBox* m_spill = nullptr;
    QLineEdit* m_url = nullptr;
    QLineEdit* m_token = nullptr;
    QCheckBox* m_secret = nullptr;
};

/// For a request that leaves nothing to choose but whether results may spill.
RequestForm* settledForm(std::string title, std::string verb, ActionRequest request, bool mayRetire);

} // namespace headroom
